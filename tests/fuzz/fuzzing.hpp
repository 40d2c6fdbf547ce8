#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace highwater::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// libFuzzer saves the input that makes a program abort.
inline void require(bool holds, const char* rule) {
    if (!holds) {
        std::fprintf(stderr, "This does not hold: %s\n", rule);
        std::abort();
    }
}

inline void require_fit_for_a_terminal(std::string_view text) {
    const auto is_control = [](unsigned char byte) {
        return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
    };
    require(std::ranges::none_of(text, is_control), "no control character reaches the terminal");
}

}  // namespace highwater::fuzz
