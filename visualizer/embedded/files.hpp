#pragma once

#include <optional>
#include <span>
#include <string_view>

// Files that are compiled into the program: the port's sources and the fonts.
namespace highwater::embedded {

struct File {
    std::string_view name;  ///< Its path from the project's root, or a font's file name.
    std::string_view bytes;
};

[[nodiscard]] std::span<const File> all();

[[nodiscard]] std::optional<std::string_view> find(std::string_view name);

}  // namespace highwater::embedded
