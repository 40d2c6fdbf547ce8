#include "visualizer/feedback/overrides.hpp"

#include <algorithm>
#include <cctype>
#include <regex>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/text/slip_words.hpp"

namespace highwater::feedback {
namespace {

/// How many letters of the longer name lie between the start and the end that both share.
std::size_t letters_apart(std::string_view one, std::string_view other) {
    while (!one.empty() && !other.empty() && one.front() == other.front()) {
        one.remove_prefix(1);
        other.remove_prefix(1);
    }
    while (!one.empty() && !other.empty() && one.back() == other.back()) {
        one.remove_suffix(1);
        other.remove_suffix(1);
    }
    return std::max(one.size(), other.size());
}

}  // namespace

std::vector<Hook> hooks_of_port(const std::filesystem::path& root) {
    const std::string headers =
        read_file(root / "core/highwater/channel/channel_handler.hpp") +
        read_file(root / "core/highwater/handler/message_to_byte_encoder.hpp");
    const std::regex method(R"(virtual ([\w<>]+ (\w+)\([^)]*\)( const)?))");
    std::vector<Hook> hooks;
    for (std::sregex_iterator found(headers.begin(), headers.end(), method), end; found != end;
         ++found) {
        const std::string bare = std::regex_replace(found->str(1), std::regex(R"(/\*|\*/)"), "");
        hooks.push_back({found->str(2), std::regex_replace(bare, std::regex(R"(\s+)"), " ")});
    }
    return hooks;
}

std::optional<Hook> hook_meant_by(std::string_view name, const std::vector<Hook>& hooks) {
    const std::string spelled = in_snake_case(name);
    const auto distance = [&](const Hook& hook) { return letters_apart(spelled, hook.name); };
    const auto nearest = std::ranges::min_element(hooks, {}, distance);
    // One letter in eight may be wrong, so a short name such as "flush" must be exact.
    if (nearest == hooks.end() || distance(*nearest) > nearest->name.size() / 8) {
        return std::nullopt;
    }
    return *nearest;
}

std::string repair_of_override(std::string_view name, const Hook& hook) {
    return words::overrides_nothing(name, hook.declaration);
}

std::string in_snake_case(std::string_view name) {
    std::string spelled;
    for (const char letter : name) {
        const auto code = static_cast<unsigned char>(letter);
        if (std::isupper(code) != 0 && !spelled.empty()) {
            spelled += '_';
        }
        spelled += static_cast<char>(std::tolower(code));
    }
    return spelled;
}

}  // namespace highwater::feedback
