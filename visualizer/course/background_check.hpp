#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "visualizer/course/check.hpp"

namespace highwater::course {

/// check_workspace() on a thread of its own, for a window to poll. Destroying it cancels the
/// check, which takes a few hundredths of a second.
class BackgroundCheck {
public:
    BackgroundCheck(Installation installation, Lesson lesson, Workspace workspace);

    /// What the check is busy with, for showing to the learner.
    [[nodiscard]] std::string activity() const;

    /// Nothing while the check runs; then its result, once.
    [[nodiscard]] std::optional<CheckResult> take_result();

    /// The result will say Verdict::cancelled, unless the check was over already.
    void cancel() { thread_.request_stop(); }

private:
    mutable std::mutex mutex_;
    std::string activity_;               // Guarded by mutex_.
    std::optional<CheckResult> result_;  // Guarded by mutex_.
    std::jthread thread_;                // Last, so that it ends before the rest is destroyed.
};

}  // namespace highwater::course
