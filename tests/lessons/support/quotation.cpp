#include "lessons/support/quotation.hpp"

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

bool is_quoted_from(std::string_view file, std::string_view quotation) {
    std::vector<Lines> parts(1);
    for (const std::string_view line : split(quotation, '\n')) {
        if (trimmed(line) == "// ...") {
            parts.emplace_back();
        } else {
            parts.back().push_back(line);
        }
    }
    const Lines lines = split(file, '\n');
    std::size_t start = 0;
    for (const Lines& part : parts) {
        const auto found = find_lines(lines, part, start);
        if (!found) {
            return false;
        }
        start = *found + part.size();
    }
    return true;
}

}  // namespace highwater::course
