#include "visualizer/course/find_lines.hpp"

#include <algorithm>

#include "visualizer/base/strings.hpp"

namespace highwater::course {

std::optional<std::size_t> find_lines(const Lines& file, const Lines& wanted, std::size_t start) {
    const auto found =
        std::search(file.begin() + static_cast<std::ptrdiff_t>(start), file.end(), wanted.begin(),
                    wanted.end(), [](std::string_view left, std::string_view right) {
                        return trimmed(left) == trimmed(right);
                    });
    if (found == file.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - file.begin());
}

}  // namespace highwater::course
