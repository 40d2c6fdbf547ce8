#include "visualizer/embedded/files.hpp"

#include <algorithm>

namespace highwater::embedded {

std::optional<std::string_view> find(std::string_view name) {
    const auto files = all();
    const auto found = std::ranges::find(files, name, &File::name);
    return found == files.end() ? std::nullopt : std::optional(found->bytes);
}

}  // namespace highwater::embedded
