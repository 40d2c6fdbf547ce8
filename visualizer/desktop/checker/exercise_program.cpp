#include "visualizer/desktop/checker/exercise_program.hpp"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "visualizer/base/strings.hpp"
#include "visualizer/desktop/checker/kit.hpp"
#include "visualizer/text/check_words.hpp"

namespace highwater::desktop {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::string why_not_started(const feedback::Outcome& outcome) {
    return std::generic_category().message(outcome.code);
}

/// On a full disk the compiler, the linker and the tests each fail as if the answer were at fault.
std::optional<feedback::Diagnosis> lack_of_room(const fs::path& scratch,
                                                std::string_view tool_output = "") {
    constexpr std::uintmax_t needed_mib = 64;
    std::error_code unknown;
    if (fs::space(scratch, unknown).available >> 20 >= needed_mib &&
        !after(tool_output, "No space left on device") &&
        !after(tool_output, "Disk quota exceeded")) {
        return std::nullopt;
    }
    return feedback::Diagnosis{
        .message = words::too_little_room(scratch.parent_path().string(), needed_mib)};
}

}  // namespace

ExerciseProgram::ExerciseProgram(const course::Installation& installation,
                                 const course::Lesson& lesson, const feedback::Source& source,
                                 const course::CheckControl& control)
    : installation_(installation),
      lesson_(lesson),
      source_(source),
      control_(control),
      limits_(limits_for(lesson.exercise, control.limits)),
      target_("exercise_" + lesson.name) {}

std::optional<feedback::Diagnosis> ExerciseProgram::build() {
    const feedback::Outcome probe = run_tool({installation_.compiler, "--version"});
    if (probe.ending == feedback::Ending::not_started) {
        return feedback::Diagnosis{
            .message = words::no_compiler(installation_.compiler, why_not_started(probe))};
    }
    if (auto problem = lack_of_room(scratch_.path())) {
        return problem;
    }
    if (auto problem = build_kit()) {
        return problem;
    }
    if (auto problem = compile_and_link()) {
        return problem;
    }
    return list_tests();
}

std::optional<feedback::Diagnosis> ExerciseProgram::build_kit() const {
    if (installation_.build_kit.empty()) {
        return std::nullopt;
    }
    control_.on_activity({words::preparing_tests});
    Command command = kit_build(installation_, target_);
    command.environment = {"NINJA_STATUS=[%f of %t] "};
    command.on_output = [this](std::string_view text) {
        if (const auto count = after(before(text, "] Building"), "["); after(text, "] Building")) {
            control_.on_activity(
                {.text = words::building_tests(before(count.value_or(""), "]")), .is_slow = true});
        }
    };
    const feedback::Outcome outcome = run(command, control_.stop);
    if (outcome.succeeded()) {
        return std::nullopt;
    }
    return feedback::Diagnosis{
        .message = words::kit_does_not_build,
        .details = outcome.ending == feedback::Ending::not_started
                       ? command.arguments.front() + ": " + why_not_started(outcome)
                       : failed_step_of(outcome)};
}

std::optional<feedback::Diagnosis> ExerciseProgram::compile_and_link() {
    control_.on_activity({words::compiling(source_.file().filename().string())});
    // A right answer may draw any of these, so they are only evidence for when a test fails.
    const feedback::Outcome compiled =
        compile({"-Weffc++", "-Wconversion", "-Woverloaded-virtual"});
    warnings_ = compiled.output;
    if (!compiled.succeeded()) {
        // Once more, so that no warning stands between the learner and the errors.
        const feedback::Outcome errors = compiled.ending == feedback::Ending::exited
                                             ? compile({"-Wno-all", "-Werror=return-type"})
                                             : compiled;
        return lack_of_room(scratch_.path(), compiled.output)
            .value_or(diagnose_compiling(errors, evidence()));
    }
    if (const feedback::Outcome outcome = link("answer.o", program_); !outcome.succeeded()) {
        return lack_of_room(scratch_.path(), outcome.output)
            .value_or(diagnose_linking(outcome, source_));
    }
    return std::nullopt;
}

feedback::Outcome ExerciseProgram::compile(const std::vector<std::string>& warnings) const {
    std::vector<std::string> command = installation_.compile_command();
    command.insert(command.end(), warnings.begin(), warnings.end());
    command.insert(command.end(), {"-include", installation_.kit / "prelude.hpp", "-c",
                                   source_.file(), "-o", "answer.o"});
    return run_tool(command);
}

feedback::Evidence ExerciseProgram::evidence() const {
    return {source_, warnings_, feedback::hooks_of_port(installation_.root)};
}

// Neither archive of the kit holds the file that the answer stands in for, so nothing fills a gap.
feedback::Outcome ExerciseProgram::link(const fs::path& answer, const fs::path& program) const {
    const fs::path& kit = installation_.kit;
    std::vector<std::string> command{installation_.compiler,
                                     "-o",
                                     program,
                                     "-Wl,--whole-archive",
                                     answer,
                                     kit / ("lib" + target_ + "_tests.a"),
                                     "-Wl,--no-whole-archive",
                                     kit / "libexercise_port.a"};
    command.insert(command.end(), installation_.link_flags.begin(), installation_.link_flags.end());
    return run_tool(command);
}

std::optional<feedback::Diagnosis> ExerciseProgram::list_tests() {
    const feedback::Outcome listing = run_program({program_, "--list", "tests"}, {});
    if (listing.ending == feedback::Ending::not_started) {
        return feedback::Diagnosis{
            .message = words::tests_cannot_start(scratch_.path().parent_path().string(),
                                                 why_not_started(listing))};
    }
    if (!listing.succeeded() || !fs::exists(scratch_.path() / "tests")) {
        return diagnose_sudden_end(listing, source_, limits_);
    }
    const std::string names = read_file(scratch_.path() / "tests");
    for (const std::string_view name : split(names, '\n')) {
        tests_.emplace_back(name);
    }
    if (tests_.empty()) {
        return feedback::Diagnosis{.message = words::no_tests};
    }
    return std::nullopt;
}

TestRun ExerciseProgram::run_test(const Trial& trial) const {
    const std::string stem = fmt::format("{:x}", std::hash<std::string>{}(trial.test));
    const fs::path report_file = scratch_.path() / (stem + ".report");
    TestRun result{.trace_file = scratch_.path() / (stem + ".hwtrace")};
    fs::remove(report_file);
    const feedback::Outcome outcome = run_program(
        {program_, trial.test, std::to_string(trial.seed), result.trace_file, report_file}, trial);

    const std::string report = fs::exists(report_file) ? read_file(report_file) : "";
    if (const auto message = after(report, "failed\n")) {
        result.failure = {course::Verdict::failed, std::string(trimmed(*message))};
    } else if (report != "passed\n" || !outcome.succeeded()) {
        result.failure = diagnose_sudden_end(outcome, source_, limits_);
        return result;
    }
    result.printed = outcome.output;
    return result;
}

bool ExerciseProgram::ends_otherwise(std::string_view text, const Trial& trial,
                                     const feedback::Diagnosis& failure) const {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / source_.file().filename();
    write_atomically(file, text);
    const feedback::Source source(file);
    ExerciseProgram other(installation_, lesson_, source, control_);
    if (other.compile_and_link()) {
        return false;
    }
    const auto again = other.run_test(trial).failure;
    return !again || before(again->message, "\n") != before(failure.message, "\n");
}

fs::path ExerciseProgram::run_reference(const Trial& trial) const {
    fs::path trace_file = scratch_.path() / "reference.hwtrace";
    const fs::path reference = scratch_.path() / "reference";
    // If it goes wrong, there is just less of a trace to compare with.
    if (link(installation_.kit / ("lib" + target_ + "_solution.a"), reference).succeeded()) {
        std::ignore = run_program(
            {reference, trial.test, std::to_string(trial.seed), trace_file, "/dev/null"},
            {.explains = false});
    }
    return trace_file;
}

feedback::Outcome ExerciseProgram::run_tool(std::vector<std::string> arguments) const {
    // In the C locale, diagnosis.cpp can read what the tools say.
    return run({.arguments = std::move(arguments),
                .folder = scratch_.path(),
                .environment = {"LC_ALL=C", "TMPDIR=" + scratch_.path().string()},
                .cpu_time = 60s,
                .address_space_mib = 4096},
               control_.stop);
}

feedback::Outcome ExerciseProgram::run_program(std::vector<std::string> arguments,
                                               const Trial& trial) const {
    const std::string asan = fmt::format(
        "ASAN_OPTIONS=hard_rss_limit_mb={0}:max_allocation_size_mb={0}:symbolize={1}:"
        "detect_stack_use_after_return=1:handle_abort=1:color=never",
        limits_.memory_mib, trial.explains);
    // Objects in a pool are poisoned, and what they own is no leak: hence use_poisoned.
    const std::string ubsan =
        fmt::format("UBSAN_OPTIONS=print_stacktrace={}:color=never", trial.explains);
    return run({.arguments = std::move(arguments),
                .folder = scratch_.path(),
                .environment = {asan, ubsan, "LSAN_OPTIONS=use_poisoned=1", "LD_PRELOAD="},
                .wall_time = limits_.wall_time,
                .cpu_time = limits_.cpu_time},
               control_.stop);
}

}  // namespace highwater::desktop
