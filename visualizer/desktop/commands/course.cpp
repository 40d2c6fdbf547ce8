#include "visualizer/desktop/commands/course.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "visualizer/base/shell.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/classroom.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/printing/lesson_reader.hpp"
#include "visualizer/printing/page_printer.hpp"
#include "visualizer/text/check_words.hpp"
#include "visualizer/text/columns.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::commands {
namespace {

using course::Classroom;
using course::Lesson;
using course::LessonProgress;
using printing::PagePrinter;
using text::Style;

PagePrinter standard_output() { return {std::cout, desktop::standard_terminal()}; }

course::Progress load_progress(const Classroom& classroom) {
    course::SavedProgress saved = classroom.workspace.load_progress();
    if (!saved.warning.empty()) {
        std::cerr << text::printable(saved.warning) << '\n';
    }
    return std::move(saved.progress);
}

/// Help is given even where the fact cannot be noted down.
bool try_to_note(const Classroom& classroom, const Lesson& lesson,
                 const std::function<void(LessonProgress&)>& change) {
    try {
        classroom.workspace.update_progress(lesson, change);
        return true;
    } catch (const UserError& error) {
        std::cerr << text::printable(words::progress_not_saved(error.what())) << '\n';
        return false;
    }
}

std::string status_of(const LessonProgress& progress) {
    if (progress.passed) {
        return words::lesson_done;
    }
    if (progress.tests_total > 0) {
        return words::lesson_tests(progress.tests_passed, progress.tests_total);
    }
    return progress == LessonProgress{} ? "" : words::lesson_started;
}

}  // namespace

ExitStatus run(const LessonsOptions& options) {
    const Classroom classroom = Classroom::open(desktop::course_file(), options.workspace);
    const course::Progress progress = load_progress(classroom);
    PagePrinter out = standard_output();
    for (const Lesson& lesson : classroom.lessons) {
        const std::string status = status_of(progress.of(lesson));
        const std::string title = lesson.exercise.is_optional
                                      ? words::optional_title(lesson.chapter.title)
                                      : lesson.chapter.title;
        const std::string row = text::padded(title, status.empty() ? 0 : 36) + status;
        const std::string number = fmt::format("{:3}  ", lesson.number);
        progress.of(lesson).passed ? out.wrap(Style::green, row, number) : out.wrap(row, number);
    }
    out.line();
    const Lesson& next = first_unfinished(classroom.lessons, progress);
    out.line(progress.of(next).passed
                 ? words::course_finished(classroom.closing_page())
                 : words::next_to_do(classroom.command(fmt::format("show {}", next.number))));
    return ExitStatus::ok;
}

ExitStatus run(const HintOptions& options) {
    const Classroom classroom = Classroom::open(desktop::course_file(), options.workspace);
    const Lesson lesson = classroom.lesson(options.lesson, options.java);
    const auto& hints = lesson.exercise.hints;
    const std::size_t seen =
        std::min(load_progress(classroom).of(lesson).hints_shown, hints.size());
    std::size_t shown = std::min(seen + 1, hints.size());
    const bool is_a_reminder = seen == hints.size();
    if (!try_to_note(classroom, lesson, [&](auto& progress) { progress.hints_shown = shown; })) {
        shown = hints.size();  // Asking again would never get any further.
    }

    PagePrinter out = standard_output();
    if (is_a_reminder) {
        out.wrap(words::no_further_hint);
        out.line();
    }
    for (std::size_t index = is_a_reminder ? 0 : seen; index < shown; ++index) {
        out.line(Style::bold, words::hint_heading(index + 1, hints.size()));
        for (const text::Block& block : hints[index].blocks) {
            out.block(block);
        }
    }
    const bool has_more = shown < hints.size();
    const std::string command =
        classroom.command(lesson.arguments_for(has_more ? "hint" : "solution"));
    out.line(Style::dim, has_more ? words::stronger_hint(command) : words::to_solution(command));
    return ExitStatus::ok;
}

ExitStatus run(const SolutionOptions& options) {
    const Classroom classroom = Classroom::open(desktop::course_file(), options.workspace);
    const Lesson lesson = classroom.lesson(options.lesson, options.java);
    std::cout << text::printable(read_file(lesson.exercise.solution));
    std::ignore = load_progress(classroom);
    try_to_note(classroom, lesson, [](auto& progress) { progress.solution_shown = true; });
    return ExitStatus::ok;
}

ExitStatus run(const ResetOptions& options) {
    const Classroom classroom = Classroom::open(desktop::course_file(), options.workspace);
    const Lesson lesson = classroom.lesson(options.lesson, options.java);
    const auto backup = classroom.workspace.reset(lesson);
    PagePrinter out = standard_output();
    out.line(words::starter_again(for_shell(classroom.workspace.file_of(lesson))));
    if (backup) {
        out.line(words::work_kept(for_shell(*backup)));
    }
    std::ignore = load_progress(classroom);
    if (try_to_note(classroom, lesson, [](auto& progress) { progress = {}; })) {
        out.wrap(words::lesson_cleared);
    }
    return ExitStatus::ok;
}

ExitStatus show_lesson_text(const std::string& lesson, const std::string& workspace) {
    const Classroom classroom = Classroom::open(desktop::course_file(), workspace);
    const Lesson& chosen = classroom.lesson(lesson);
    std::ignore = load_progress(classroom);
    const bool has_reader = ::isatty(STDIN_FILENO) != 0 && ::isatty(STDOUT_FILENO) != 0;
    read_lesson(classroom, chosen, standard_output(), has_reader ? &std::cin : nullptr);
    return ExitStatus::ok;
}

}  // namespace highwater::commands
