#pragma once

#include <optional>
#include <string_view>

// Files that are compiled into the program: the sources of the port and the lessons, and the fonts.
namespace highwater::embedded {

[[nodiscard]] std::optional<std::string_view> find(std::string_view name);

}  // namespace highwater::embedded
