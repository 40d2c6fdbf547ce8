#include "lessons/support/other_answers.hpp"

#include <fmt/core.h>

#include "lessons/support/quotation.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"

namespace highwater::course {

std::string OtherAnswer::applied_to(std::string solution) const {
    for (const Edit& edit : edits) {
        const Lines lines = split(solution, '\n');
        const Lines removed = split(edit.removed, '\n');
        const auto at = find_lines(lines, removed);
        if (!at || find_lines(lines, removed, *at + 1)) {
            throw UserError(fmt::format("{}: the solution must hold this exactly once:\n{}", name,
                                        edit.removed));
        }
        std::string edited;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            edited += index == *at ? edit.added : "";
            if (index < *at || index >= *at + removed.size()) {
                edited.append(lines[index]).push_back('\n');
            }
        }
        solution = edited;
    }
    return solution;
}

std::vector<OtherAnswer> other_answers_of(const Lesson& lesson) {
    const std::filesystem::path file = lesson.exercise.folder / "other-answers.diff";
    const std::string text = read_file(file);
    std::vector<OtherAnswer> answers;
    char previous = ' ';
    for (const std::string_view line : split(text, '\n')) {
        const char sign = line.empty() ? '#' : line.front();
        const std::string value(trimmed(after(line, ":").value_or("")));
        if (line.starts_with("wrong:") || line.starts_with("right:")) {
            answers.push_back({.name = value, .is_right = sign == 'r'});
        } else if (line.starts_with("says:") && !answers.empty()) {
            answers.back().says = value;
        } else if (sign == '-' && !answers.empty()) {
            if (previous != '-') {
                answers.back().edits.emplace_back();
            }
            answers.back().edits.back().removed.append(line.substr(1)).push_back('\n');
        } else if (sign == '+' && (previous == '-' || previous == '+')) {
            answers.back().edits.back().added.append(line.substr(1)).push_back('\n');
        } else if (sign != '#') {
            throw UserError(fmt::format(R"({}: "{}" is out of place)", file.string(), line));
        }
        previous = sign;
    }
    return answers;
}

}  // namespace highwater::course
