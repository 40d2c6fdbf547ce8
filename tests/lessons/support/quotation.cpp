#include "lessons/support/quotation.hpp"

#include "visualizer/base/strings.hpp"
#include "visualizer/course/find_lines.hpp"

namespace highwater::course {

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
