#include "visualizer/text/terminal.hpp"

#include <fmt/core.h>

#include <cstddef>

namespace highwater::text {

std::string printable(std::string_view text) {
    std::string result(text);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const auto byte = static_cast<unsigned char>(text[index]);
        // UTF-8 spells the controls U+0080 to U+009F as C2 80 to C2 9F.
        const bool is_wide_control =
            byte == 0xC2 && index + 1 < text.size() && (text[index + 1] & 0xE0) == 0x80;
        const bool is_control = (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
        result[kept++] = is_control || is_wide_control ? '?' : text[index];
        index += is_wide_control ? 1 : 0;
    }
    result.resize(kept);
    return result;
}

std::string Terminal::styled(Style style, std::string_view text) const {
    return use_colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), printable(text))
                       : printable(text);
}

}  // namespace highwater::text
