#include "visualizer/desktop/checker/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <utility>

#include "highwater/trace/fields.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/desktop/checker/exercise_program.hpp"
#include "visualizer/feedback/comparison.hpp"
#include "visualizer/feedback/unset_variables.hpp"
#include "visualizer/text/check_words.hpp"

namespace highwater::desktop {
namespace {

namespace fs = std::filesystem;

/// "List.FlushMovesTheBoundary" becomes "Flush moves the boundary".
std::string in_words(std::string_view test) {
    std::string words;
    unsigned char previous = 0;
    for (const char letter : after(test, ".").value_or(test)) {
        const auto code = static_cast<unsigned char>(letter);
        const bool starts_number = std::isdigit(code) != 0 && std::isalpha(previous) != 0;
        if (!words.empty() && (std::isupper(code) != 0 || starts_number)) {
            words += {' ', static_cast<char>(std::tolower(code))};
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

void explain_failure(course::CheckResult& result, const std::string& test, const TestRun& failed) {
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
    const std::string table = feedback::side_by_side(run.trace, run.reference);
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

course::CheckResult run_tests(const ExerciseProgram& program, const course::Exercise& exercise,
                              std::uint32_t seed, const fs::path& trace_file,
                              const course::CheckControl& control) {
    const std::vector<std::string>& tests = program.tests();
    course::CheckResult result{
        .verdict = course::Verdict::passed, .tests_total = tests.size(), .seed = seed};
    std::string shown_test;
    TestRun shown;
    for (std::size_t index = 0; index < tests.size() && !control.stop.stop_requested(); ++index) {
        control.on_activity({words::running_test(index + 1, tests.size())});
        const TestRun run = program.run_test({tests[index], seed, !shown.failure});
        if (!shown.failure) {
            shown_test = tests[index];
            shown = run;
        }
        if (!run.failure) {
            ++result.tests_passed;
        } else if (control.only_verdict ||
                   run.failure->verdict == course::Verdict::never_finished) {
            break;  // After one that never ends, the rest would most likely use up their time as
                    // well.
        }
    }
    if (control.stop.stop_requested()) {
        return result;
    }

    result.run = {.trace = load_trace(shown.trace_file),
                  .source_file = program.source().file(),
                  .source_text = program.source().text()};
    if (!exercise.explores && !control.only_verdict) {
        result.run->reference = load_trace(program.run_reference({shown_test, seed}));
    }
    result.run->first_difference = result.run->trace.events.size();
    result.run->trace.header.title = words::title_of_my_run(in_words(shown_test));
    result.run->reference.header.title = words::title_of_reference(in_words(shown_test));
    if (shown.failure) {
        explain_failure(result, shown_test, shown);
        look_for_slips(result, program, {shown_test, seed}, *shown.failure);
        if (exercise.explores && result.verdict == course::Verdict::failed) {
            result.steps.clear();  // The message tells the turns as a story.
        }
    } else {
        result.message = words::all_pass(tests.size());
    }
    if (!shown.printed.empty()) {
        result.details +=
            "\n" + say(words::code_printed) + "\n" + feedback::first_lines(shown.printed, 20);
    }
    if (!trace_file.empty()) {
        save_trace(result, trace_file);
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
        ExerciseProgram program(installation, lesson, source, control);
        if (auto problem = program.build()) {
            adopt(result, std::move(*problem));
        } else {
            result = run_tests(program, lesson.exercise,
                               control.seed.value_or(seed_of(source.text())), trace_file, control);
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
        check_file(installation, lesson, file, file.parent_path() / "my-run.hwtrace", control);
    result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
    if (result.verdict != course::Verdict::cancelled &&
        result.verdict != course::Verdict::cannot_check) {
        record(result, lesson, workspace);
    }
    return result;
}

}  // namespace highwater::desktop
