#include "visualizer/embedded/files.hpp"

#include <algorithm>

#include "visualizer/base/storage.hpp"

namespace highwater::embedded {

std::optional<std::string_view> find(std::string_view name) {
    const auto files = use<Storage>().built_in();
    const auto found = std::ranges::find(files, name, &BuiltInFile::name);
    return found == files.end() ? std::nullopt : std::optional(found->bytes);
}

}  // namespace highwater::embedded
