#include "visualizer/embedded/gallery.hpp"

#include <algorithm>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"

namespace highwater::embedded {

std::vector<Exhibit> gallery() {
    std::vector<Exhibit> exhibits;
    for (const auto& [name, bytes] : use<Storage>().built_in()) {
        if (const auto file = after(name, "assets/gallery/")) {
            const std::string_view comment = after(before(bytes, "\n"), "#").value_or("");
            exhibits.push_back(
                {before(*file, "."), trimmed(comment), after(bytes, "\n").value_or(""), *file});
        }
    }
    std::ranges::sort(exhibits, {}, &Exhibit::rule);
    return exhibits;
}

}  // namespace highwater::embedded
