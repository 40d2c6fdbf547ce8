#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

// Finds lines of code in a file, however deeply either is indented.
namespace highwater::course {

using Lines = std::vector<std::string_view>;

/// The index of the first line, at or after `start`, from which `file` reads as `wanted`.
[[nodiscard]] std::optional<std::size_t> find_lines(const Lines& file, const Lines& wanted,
                                                    std::size_t start = 0);

}  // namespace highwater::course
