#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Internal: the characters of a user's text, as the language reads them and as messages show them.
namespace highwater::scenario {

struct Letter {
    static constexpr char invisible = '\x01';  ///< It takes no room, and counts for nothing.
    static constexpr char foreign = '\x7F';    ///< No word of the language has it.

    char32_t code = 0;  ///< Its code point; or the byte itself, if that is not UTF-8.
    std::size_t bytes = 1;
    /// The ASCII that it stands for, in lower case. Every blank is a space.
    char plain = foreign;
};

/// REQUIRES: `text` is not empty.
[[nodiscard]] Letter first_letter(std::string_view text);

[[nodiscard]] constexpr bool is_digit(char plain) { return plain >= '0' && plain <= '9'; }
[[nodiscard]] constexpr bool is_alphabetic(char plain) {
    return (plain >= 'a' && plain <= 'z') || plain == Letter::foreign;
}

/// Zero past the end.
[[nodiscard]] constexpr char letter_at(std::string_view plain, std::size_t index) {
    return index < plain.size() ? plain[index] : '\0';
}

/// The text as typed, in quotes and cut short if it is long. What cannot be seen, or could steer a
/// terminal, is escaped.
[[nodiscard]] std::string quote(std::string_view typed);

/// A letter that passes for ASCII among ASCII letters.
struct Impostor {
    std::string quoted;
    std::string code;  ///< Four hexadecimal digits.
};

[[nodiscard]] std::optional<Impostor> impostor_in(std::string_view typed);

}  // namespace highwater::scenario
