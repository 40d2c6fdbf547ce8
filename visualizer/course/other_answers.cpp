#include "visualizer/course/other_answers.hpp"

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/find_lines.hpp"
#include "visualizer/text/incident_words.hpp"

namespace highwater::course {

std::string OtherAnswer::applied_to(std::string solution) const {
    for (const Edit& edit : edits) {
        const Lines lines = split(solution, '\n');
        const Lines removed = split(edit.removed, '\n');
        const auto at = find_lines(lines, removed);
        if (!at || find_lines(lines, removed, *at + 1)) {
            throw UserError(words::edit_does_not_fit(name, edit.removed));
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

std::vector<OtherAnswer> read_answers(const std::filesystem::path& file) {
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
            throw UserError(words::not_an_edit(file.string(), line));
        }
        previous = sign;
    }
    return answers;
}

std::vector<OtherAnswer> other_answers_of(const Lesson& lesson) {
    return read_answers(lesson.exercise.folder / "other-answers.diff");
}

}  // namespace highwater::course
