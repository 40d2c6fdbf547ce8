#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "visualizer/feedback/diagnosis.hpp"

namespace highwater::desktop {

/// A search of schedules gets more time.
inline course::CheckLimits limits_for(const course::Exercise& exercise,
                                      course::CheckLimits limits) {
    const int factor = exercise.explores ? 20 : 1;
    limits.cpu_time *= factor;
    limits.wall_time *= factor;
    return limits;
}

struct TestRun {
    std::optional<feedback::Diagnosis> failure;
    std::string printed;  ///< By the learner's code, unless it crashed.
    std::filesystem::path trace_file;
};

/// What a lesson's tests made of one answer, in either language.
struct Examination {
    std::size_t tests_passed = 0;
    std::size_t tests_total = 0;
    /// The first test that failed, or else the last. Empty if none could run: `shown` says why.
    std::string shown_test;
    TestRun shown;
    std::filesystem::path reference_file;  ///< The same test's trace with the solution, if any.
    std::size_t cited_line = 0;            ///< Of the answer, if the failure quotes one.
};

}  // namespace highwater::desktop
