#include "visualizer/desktop/checker/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <utility>

#include "highwater/trace/fields.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/base/shell.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/faults.hpp"
#include "visualizer/desktop/checker/exercise_program.hpp"
#include "visualizer/desktop/checker/java_exercise.hpp"
#include "visualizer/feedback/comparison.hpp"
#include "visualizer/feedback/unset_variables.hpp"
#include "visualizer/text/check_words.hpp"

namespace highwater::desktop {
namespace {

namespace fs = std::filesystem;

/// "List.FlushMovesTheBoundary" and "flushMovesTheBoundary" become "Flush moves the boundary".
std::string in_words(std::string_view test) {
    std::string words;
    unsigned char previous = 0;
    for (const char letter : after(test, ".").value_or(test)) {
        const auto code = static_cast<unsigned char>(letter);
        const bool starts_number = std::isdigit(code) != 0 && std::isalpha(previous) != 0;
        if (!words.empty() && (std::isupper(code) != 0 || starts_number)) {
            words += {' ', static_cast<char>(std::tolower(code))};
        } else if (words.empty()) {
            words += static_cast<char>(std::toupper(code));
        } else {
            words += letter == '_' ? '.' : letter;
        }
        previous = code;
    }
    return words;
}

/// Of the visible ASCII characters alone, so that neither an editor's line ends nor its mark of the
/// encoding changes it.
std::uint32_t seed_of(std::string text) {
    std::erase_if(text, [](char letter) { return letter <= ' ' || letter > '~'; });
    return static_cast<std::uint32_t>(std::hash<std::string>{}(text) % 100'000);
}

/// Empty if the program died before it wrote a header.
trace::Trace load_trace(const fs::path& file) {
    std::ifstream in(file);
    if (in.peek() == std::ifstream::traits_type::eof()) {
        return {};
    }
    return trace::read_trace(in, file).trace;
}

std::vector<std::string> steps_in(const trace::Trace& run) {
    std::vector<std::string> steps;
    for (const trace::Event& event : run.events) {
        if (const auto step = as<trace::EventKind::step>(event)) {
            steps.push_back(run.tables.name(step->text));
        }
    }
    return steps;
}

void adopt(course::CheckResult& result, feedback::Diagnosis diagnosis) {
    result.verdict = diagnosis.verdict;
    result.message = std::move(diagnosis.message);
    result.details = std::move(diagnosis.details);
}

void explain_failure(course::CheckResult& result, const std::string& test, const TestRun& failed,
                     const course::Exercise& exercise) {
    course::LearnerRun& run = *result.run;
    const feedback::Difference difference = feedback::first_difference(run.trace, run.reference);
    run.first_difference = difference.event;
    run.reference_event = difference.reference_event;

    adopt(result, *failed.failure);
    result.test = in_words(test);
    result.steps = steps_in(run.trace);
    if (const auto cycle = feedback::find_cycle(run.trace)) {
        result.message = words::list_is_circle(*cycle) + "\n" + result.message;
    }
    // Where the learner is to find the fault, the table would give its place away.
    std::string table =
        has_faults(exercise) ? "" : feedback::side_by_side(run.trace, run.reference);
    table.insert(0, table.empty() ? "" : say(words::table_caption) + "\n");
    result.details = table + (table.empty() || result.details.empty() ? "" : "\n") + result.details;
}

/// The largest size or count that the run or the words about it hold.
std::int64_t largest_number_in(const course::CheckResult& result) {
    std::int64_t largest = 0;
    for (const trace::Event& event : result.run->trace.events) {
        largest = std::max(largest, std::ranges::max(event.values));
    }
    std::string words = result.message;
    std::erase(words, ',');
    for (const std::string_view word : split(words, ' ')) {
        largest = std::max(largest, static_cast<std::int64_t>(leading_number(word).value_or(0)));
    }
    return largest;
}

/// A slip of the language comes first. The test's rule would then only mislead, so no more is kept
/// than what it saw.
void look_for_slips(course::CheckResult& result, const ExerciseProgram& program, const Trial& trial,
                    const feedback::Diagnosis& failure) {
    const feedback::Evidence evidence = program.evidence();
    std::optional<feedback::Slip> slip = certain_slip(evidence);
    if (const auto unset = unset_variables(evidence);
        !slip && unset && program.ends_otherwise(unset->repaired_text, trial, failure)) {
        slip = unset->slip;
    }
    if (slip) {
        result.message = fmt::format("{}{}\n{}", slip->repair, evidence.source.quote(slip->line),
                                     before(failure.message, "\n"));
    } else if (const auto doubt = possible_slip(evidence, largest_number_in(result))) {
        result.message += "\n" + doubt->repair + evidence.source.quote(doubt->line);
    }
}

void save_trace(course::CheckResult& result, const fs::path& file) {
    try {
        use<Storage>().write(file, [&](std::ostream& out) { write_trace(out, result.run->trace); });
        result.run->file = file;
    } catch (const UserError& error) {
        result.notes.push_back(words::run_not_saved(error.what()));
    }
}

/// What the tests found, with the runs that show it.
course::CheckResult conclude(const Examination& found, const feedback::Source& source,
                             const course::Exercise& exercise) {
    course::CheckResult result{.verdict = course::Verdict::passed,
                               .tests_passed = found.tests_passed,
                               .tests_total = found.tests_total};
    if (found.shown_test.empty()) {
        adopt(result, found.shown.failure.value());
        return result;
    }
    result.run = {.trace = load_trace(found.shown.trace_file),
                  .reference = load_trace(found.reference_file),
                  .source_file = source.file(),
                  .source_text = source.text(),
                  .cited_line = found.cited_line};
    result.run->first_difference = result.run->trace.events.size();
    result.run->trace.header.title = words::title_of_my_run(in_words(found.shown_test));
    result.run->reference.header.title = words::title_of_reference(in_words(found.shown_test));
    if (found.shown.failure) {
        explain_failure(result, found.shown_test, found.shown, exercise);
    } else {
        result.message = words::all_pass(found.tests_total);
    }
    if (!found.shown.printed.empty()) {
        result.details +=
            "\n" + say(words::code_printed) + "\n" + feedback::first_lines(found.shown.printed, 20);
    }
    return result;
}

Examination run_tests(const ExerciseProgram& program, std::uint32_t seed,
                      const course::CheckControl& control) {
    const std::vector<std::string>& tests = program.tests();
    Examination found{.tests_total = tests.size()};
    for (std::size_t index = 0; index < tests.size() && !control.stop.stop_requested(); ++index) {
        control.on_activity({words::running_test(index + 1, tests.size())});
        const TestRun run = program.run_test({tests[index], seed, !found.shown.failure});
        if (!found.shown.failure) {
            found.shown_test = tests[index];
            found.shown = run;
        }
        if (!run.failure) {
            ++found.tests_passed;
        } else if (control.only_verdict ||
                   run.failure->verdict == course::Verdict::never_finished) {
            break;  // After one that never ends, the rest would most likely use up their time as
                    // well.
        }
    }
    return found;
}

course::CheckResult check_cpp(const course::Installation& installation,
                              const course::Lesson& lesson, const feedback::Source& source,
                              std::uint32_t seed, const course::CheckControl& control) {
    ExerciseProgram program(installation, lesson, source, control);
    if (auto problem = program.build()) {
        return conclude({.shown = {.failure = std::move(problem)}}, source, lesson.exercise);
    }
    Examination found = run_tests(program, seed, control);
    if (control.stop.stop_requested()) {
        return {};
    }
    if (!lesson.exercise.explores && !control.only_verdict) {
        found.reference_file = program.run_reference({found.shown_test, seed});
    }
    course::CheckResult result = conclude(found, source, lesson.exercise);
    if (found.shown.failure) {
        look_for_slips(result, program, {found.shown_test, seed}, *found.shown.failure);
    }
    return result;
}

course::CheckResult check_java(const course::Installation& installation,
                               const course::Lesson& lesson, const feedback::Source& source,
                               std::uint32_t seed, const course::CheckControl& control) {
    const JavaExercise exercise(installation, lesson, control);
    if (auto problem = exercise.prepare()) {
        return conclude({.shown = {.failure = std::move(problem)}}, source, lesson.exercise);
    }
    course::CheckResult result = conclude(exercise.explain(source, seed), source, lesson.exercise);
    if (result.run) {
        // A JVM knows only a file's name, and takes the lines of the tests for the learner's too.
        for (trace::Site& site : result.run->trace.tables.sites) {
            site.file = site.file == lesson.exercise.file_name ? source.file().string() : "";
        }
    }
    return result;
}

void record(course::CheckResult& result, const course::Lesson& lesson,
            const course::Workspace& workspace) {
    if (std::string warning = workspace.load_progress().warning; !warning.empty()) {
        result.notes.push_back(std::move(warning));
    }
    try {
        workspace.update_progress(lesson, [&](course::LessonProgress& progress) {
            progress.passed = progress.passed || result.verdict == course::Verdict::passed;
            progress.tests_passed = result.tests_passed;
            progress.tests_total = result.tests_total;
            if (lesson.twin) {
                progress.language = lesson.exercise.language;
            }
        });
    } catch (const UserError& error) {
        std::erase(result.notes, error.what());
        result.notes.push_back(words::progress_not_saved(error.what()));
    }
}

}  // namespace

course::CheckResult check_file(const course::Installation& installation,
                               const course::Lesson& lesson, const fs::path& source_file,
                               const fs::path& trace_file, const course::CheckControl& control) {
    course::CheckResult result;
    try {
        const feedback::Source source(source_file);
        const std::uint32_t seed = control.seed.value_or(seed_of(source.text()));
        const bool is_java = lesson.exercise.language == course::Language::java;
        result = (is_java ? check_java : check_cpp)(installation, lesson, source, seed, control);
        result.seed = seed;
        if (lesson.exercise.explores && (is_java || result.verdict == course::Verdict::failed)) {
            result.steps.clear();  // The message tells the turns as a story.
        }
        if (result.run && !trace_file.empty() && !control.stop.stop_requested()) {
            save_trace(result, trace_file);
        }
    } catch (const std::runtime_error& error) {
        result = {.message = error.what()};
    }
    if (control.stop.stop_requested()) {
        return {.verdict = course::Verdict::cancelled, .message = words::check_cancelled};
    }
    return result;
}

course::CheckResult CompilingChecker::check(const course::Installation& installation,
                                            const course::Lesson& lesson,
                                            const course::Workspace& workspace,
                                            const course::CheckControl& control) {
    const fs::path file = workspace.file_of(lesson);
    std::vector<std::string> notes;
    try {
        const course::WorkingCopy copy = workspace.prepare(lesson, installation);
        if (copy.created && lesson.exercise.language == course::Language::java) {
            notes.push_back(words::open_in_ide(for_shell(workspace.java_project())));
        }
        if (copy.newer_starter) {
            notes.push_back(words::starter_changed(copy.newer_starter->string()));
        }
    } catch (const std::runtime_error& error) {
        // In a workspace that cannot be written, a file that is there can still be checked.
        if (std::error_code absent; !fs::exists(file, absent)) {
            return {.message = words::choose_other_workspace(error.what())};
        }
    }
    course::CheckResult result =
        check_file(installation, lesson, file, workspace.run_of(lesson), control);
    result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
    if (result.verdict != course::Verdict::cancelled &&
        result.verdict != course::Verdict::cannot_check) {
        record(result, lesson, workspace);
    }
    return result;
}

}  // namespace highwater::desktop
