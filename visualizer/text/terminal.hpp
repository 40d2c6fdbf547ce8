#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace highwater::text {

/// `text` with every control character but newline and tab shown as "?", so that what a file holds
/// cannot steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

enum class Style : std::uint8_t { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

/// Styles text for a terminal, or leaves it plain.
class Terminal {
public:
    explicit Terminal(bool use_colour) : use_colour_(use_colour) {}

    /// Uses colour if standard output is a terminal and NO_COLOR is unset or empty.
    [[nodiscard]] static Terminal standard_output();

    /// The result is printable().
    [[nodiscard]] std::string styled(Style style, std::string_view text) const;

private:
    bool use_colour_;
};

}  // namespace highwater::text
