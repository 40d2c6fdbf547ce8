#include "visualizer/embedded/source_lines.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "visualizer/base/strings.hpp"
#include "visualizer/embedded/files.hpp"
#include "visualizer/embedded/outline.hpp"

namespace highwater::embedded {
namespace {

// A definition starts in the first column and ends there. One that does not, such as a method
// within its class, is not judged.
bool is_misplaced(const trace::Site& site) {
    const std::string head = site.function + "(";
    bool is_defined = false;
    bool is_inside = false;
    std::size_t number = 0;
    for (const std::string_view line :
         split(site.file.ends_with(".cpp") ? find(site.file).value_or("") : "", '\n')) {
        if (!line.starts_with(' ') && !line.starts_with('/') && line.find(head) != line.npos) {
            is_defined = is_inside = true;
        }
        if (++number == site.line && is_inside) {
            return false;
        }
        is_inside = is_inside && line != "}";
    }
    return is_defined;
}

}  // namespace

std::size_t line_of_definition(std::string_view source, std::string_view function) {
    const Outline outline(source);
    const Outline::Statement* head = outline.find_function(function);
    head = head != nullptr ? head : outline.find_function(unqualified(function));
    return head != nullptr ? head->line : 0;
}

std::string statement_at(std::string_view source, std::size_t line) {
    constexpr std::size_t most_lines = 4;
    const std::vector<std::string_view> lines = split(source, '\n');
    std::string code;
    for (std::size_t at = line; at > 0 && at <= lines.size() && at < line + most_lines; ++at) {
        code.append(code.empty() || code.ends_with('(') ? "" : " ").append(trimmed(lines[at - 1]));
        if (code.empty() || std::string_view(",(=&|").find(code.back()) == std::string_view::npos) {
            break;
        }
    }
    return code;
}

bool has_these_lines(const trace::Tables& tables) {
    constexpr std::ptrdiff_t enough = 200;  // The port has fewer, so a long table costs no time.
    const auto first = tables.sites.begin();
    return std::none_of(first, first + std::min(std::ssize(tables.sites), enough), is_misplaced);
}

}  // namespace highwater::embedded
