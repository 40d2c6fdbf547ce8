#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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
    static constexpr std::size_t usual_width = 80;

    explicit Terminal(bool use_colour, std::optional<std::size_t> width = std::nullopt)
        : use_colour_(use_colour), width_(width) {}

    /// In columns.
    [[nodiscard]] std::size_t width() const { return width_.value_or(usual_width); }

    /// False for a file or a pipe, where a record is best left on one line for other tools.
    [[nodiscard]] bool has_width() const { return width_.has_value(); }

    /// The result is printable().
    [[nodiscard]] std::string styled(Style style, std::string_view text) const;

private:
    bool use_colour_;
    std::optional<std::size_t> width_;
};

}  // namespace highwater::text
