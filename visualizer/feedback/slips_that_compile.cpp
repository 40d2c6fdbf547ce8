// The slips that only a failing test brings to light.

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <regex>

#include "visualizer/base/strings.hpp"
#include "visualizer/feedback/slips.hpp"
#include "visualizer/text/check_words.hpp"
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

/// Only where a statement that always runs moves the variable, and the rest of its block then asks
/// for its `get()` or moves it again. Both give null and do not crash, so no sanitizer tells of it.
std::optional<Slip> use_after_move(const Source& source) {
    const std::vector<std::string>& code = source.code();
    for (const auto& [moved_at, name] :
         source.find(R"(^ *(?!if\b|else\b|return\b)[^ \[][^\[]*std::move\((\w+)\).*; *$)")) {
        const std::regex use(fmt::format(R"(\b{0}(\.get\(| = )|std::move\({0}\))", name));
        std::ptrdiff_t depth = 0;
        for (std::size_t index = moved_at; index < code.size(); ++index) {
            depth -= std::ranges::count(code[index], '}');
            if (depth < 0) {
                break;
            }
            depth += std::ranges::count(code[index], '{');
            if (std::smatch found; std::regex_search(code[index], found, use)) {
                if (found.str(1) == " = ") {
                    break;
                }
                return Slip{index + 1, words::moved_from(name)};
            }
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
    return use_after_move(evidence.source);
}

}  // namespace highwater::feedback
