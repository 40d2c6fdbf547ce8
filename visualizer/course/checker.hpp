#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "highwater/trace/trace.hpp"
#include "visualizer/base/service.hpp"
#include "visualizer/course/workspace.hpp"

namespace highwater::course {

enum class Verdict : std::uint8_t {
    passed,
    failed,          ///< A test saw something other than what it wanted.
    crashed,         ///< This includes what a sanitizer finds, and running out of memory.
    never_finished,  ///< A test reached its time limit.
    does_not_build,  ///< The learner's file does not compile, or leaves a function undefined.
    cannot_check,    ///< Through no fault of the learner's code: there is no compiler, say.
    cancelled,
};

/// What the learner's code did in the first test that it failed or, if all passed, in the last.
struct LearnerRun {
    trace::Trace trace;          ///< As far as it got.
    trace::Trace reference;      ///< The same test, with the solution. Empty if that did not run.
    std::filesystem::path file;  ///< Where `trace` is saved; empty if it could not be.
    /// The index in `trace.events` of the first event that departs from the reference. It is
    /// `events.size()` if the run only stops short, or if no event shows the difference.
    std::size_t first_difference = 0;
    /// The index in `reference.events` of what should have happened there.
    std::optional<std::size_t> reference_event;
    std::string source_file;     ///< The learner's, as the sites of `trace` spell it.
    std::string source_text;     ///< As it was compiled.
    std::size_t cited_line = 0;  ///< The line of it that the result's message names, if any.
};

/// The strings may hold anything that a compiler or the learner's code printed.
struct CheckResult {
    Verdict verdict = Verdict::cannot_check;
    std::size_t tests_passed = 0;
    std::size_t tests_total = 0;     ///< Zero if it did not get as far as the tests.
    std::string test;                ///< The first that failed, in words; or empty.
    std::vector<std::string> steps;  ///< That test's, so far. The last is where it failed.
    std::string message;             ///< What happened and why it matters: a few lines of prose.
    std::string details;             ///< Preformatted: the list, or the compiler's own words.
    std::vector<std::string> notes;  ///< "The starter has changed...", "Progress was not saved..."
    std::optional<LearnerRun> run;
    std::uint32_t seed = 0;  ///< From which the tests drew their sizes and counts.
};

struct CheckLimits {
    std::chrono::seconds cpu_time{3};    ///< Of one test.
    std::chrono::seconds wall_time{20};  ///< Of one test: for code that waits for ever.
    std::size_t memory_mib = 1024;
};

struct Activity {
    std::string text;  ///< "Compiling outbound_list.cpp"
    bool is_slow = false;
};

struct CheckControl {
    std::stop_token stop;
    /// Hears what the check is busy with, on the checking thread.
    std::function<void(const Activity&)> on_activity = [](const Activity&) {};
    CheckLimits limits;
    /// By default it follows from the file's text: one answer always gets one verdict, and an
    /// answer that is edited to fit a failure's numbers meets others.
    std::optional<std::uint32_t> seed;
    /// Stops at the first test that fails, and plays no solution to compare with.
    bool only_verdict = false;
};

/// Tests a learner's answer.
class Checker {
public:
    virtual ~Checker() = default;

    /// Creates the learner's file if need be, and records the outcome in the workspace's progress.
    /// Whatever goes wrong is in the result; it does not throw.
    [[nodiscard]] virtual CheckResult check(const Installation& installation, const Lesson& lesson,
                                            const Workspace& workspace,
                                            const CheckControl& control) = 0;
};

}  // namespace highwater::course
