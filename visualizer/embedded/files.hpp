#pragma once

#include <optional>
#include <string_view>

// Files that are compiled into the program: the port's and the lessons' sources, the gallery and
// the fonts.
namespace highwater::embedded {

[[nodiscard]] std::optional<std::string_view> find(std::string_view name);

}  // namespace highwater::embedded
