#pragma once

#include <optional>
#include <string_view>
#include <vector>

// Each result is a view into the argument.
namespace highwater {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The pieces between separators. A separator at the very end starts no piece.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// What follows the first `marker`, if there is one.
[[nodiscard]] std::optional<std::string_view> after(std::string_view text, std::string_view marker);

/// What precedes the first `marker`, or else the whole text.
[[nodiscard]] std::string_view before(std::string_view text, std::string_view marker);

/// The number that the text starts with.
[[nodiscard]] std::optional<std::size_t> leading_number(std::string_view text);

}  // namespace highwater
