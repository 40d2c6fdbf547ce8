#pragma once

#include "visualizer/course/checker.hpp"

namespace highwater::desktop {

/// Compiles `source` and runs the lesson's tests on it, in other processes. The run's trace
/// is saved as `trace_file`, if given. Whatever goes wrong is in the result; it does not throw.
[[nodiscard]] course::CheckResult check_file(const course::Installation& installation,
                                             const course::Lesson& lesson,
                                             const std::filesystem::path& source,
                                             const std::filesystem::path& trace_file,
                                             const course::CheckControl& control = {});

/// Does that for the learner's file.
class CompilingChecker final : public course::Checker {
public:
    course::CheckResult check(const course::Installation& installation,
                              const course::Lesson& lesson, const course::Workspace& workspace,
                              const course::CheckControl& control) override;
};

}  // namespace highwater::desktop
