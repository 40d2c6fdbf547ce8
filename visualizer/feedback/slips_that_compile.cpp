// The slips that only a failing test brings to light.

#include <algorithm>
#include <limits>
#include <regex>

#include "visualizer/base/strings.hpp"
#include "visualizer/feedback/slips.hpp"
#include "visualizer/text/slip_words.hpp"

namespace highwater::feedback {
namespace {

std::vector<Sighting> in_warnings(const Evidence& evidence, const std::string& pattern) {
    const std::regex sought(pattern);
    std::vector<Sighting> sightings;
    for (const Remark& remark : evidence.source.remarks_in(evidence.compiler_output, "warning: ")) {
        if (std::smatch found;
            remark.is_in_source && std::regex_search(remark.text, found, sought)) {
            sightings.push_back({remark.line, found.str(1)});
        }
    }
    return sightings;
}

/// With the hook's own name, a method that the compiler does not call hidden is a true override.
std::optional<Slip> method_that_overrides_nothing(const Evidence& evidence) {
    const Source& source = evidence.source;
    for (const auto& [line, name] :
         source.find(R"([\w>] (\w+)\((?:const )?ChannelHandlerContext\b)")) {
        const auto hook = hook_meant_by(name, evidence.hooks);
        if (!hook) {
            continue;
        }
        const bool is_hidden = std::ranges::any_of(
            source.remarks_in(evidence.compiler_output, "note:   by "),
            [at = line](const Remark& note) { return note.is_in_source && note.line == at; });
        const bool is_called = source.find(R"((?:^|this->|[^\w.>]))" + name + "\\b").size() > 1;
        if (!is_called && (name != hook->name || is_hidden)) {
            return Slip{line, repair_of_override(name, *hook)};
        }
    }
    return std::nullopt;
}

std::int64_t most_held_by(std::string_view type) {
    if (after(type, "char")) {
        return std::numeric_limits<std::int8_t>::max();
    }
    return after(type, "short") ? std::numeric_limits<std::int16_t>::max()
                                : std::numeric_limits<std::int32_t>::max();
}

}  // namespace

std::optional<Slip> certain_slip(const Evidence& evidence) {
    if (const auto thrown = evidence.source.find(R"(\bthrow +new +([\w:]+))"); !thrown.empty()) {
        return Slip{thrown[0].line, words::throws_pointer(thrown[0].name)};
    }
    if (const auto read = in_warnings(evidence, R"(^'(\w+)' is used uninit)"); !read.empty()) {
        return Slip{read[0].line, words::read_unset(read[0].name)};
    }
    return method_that_overrides_nothing(evidence);
}

std::optional<Slip> possible_slip(const Evidence& evidence, std::int64_t largest) {
    if (const auto read = in_warnings(evidence, R"(^'(\w+)' may be used uninit)"); !read.empty()) {
        return Slip{read[0].line, words::maybe_read_unset(read[0].name)};
    }
    // The last name in quotes is the plain one, after any "aka".
    for (const auto& [line, type] : in_warnings(
             evidence, R"(^conversion from .*'([a-z ]*(?:int|char))'\}? may change value)")) {
        if (largest > most_held_by(type) && !after(type, "long")) {
            return Slip{line, words::narrowed(type)};
        }
    }
    return std::nullopt;
}

}  // namespace highwater::feedback
