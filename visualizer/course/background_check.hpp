#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "visualizer/base/jobs.hpp"
#include "visualizer/course/checker.hpp"

namespace highwater::course {

/// A check as a job, for a window to poll. Destroying it cancels the
/// check, which takes a few hundredths of a second.
class BackgroundCheck {
public:
    BackgroundCheck(Installation installation, Lesson lesson, Workspace workspace);
    ~BackgroundCheck() { cancel(); }

    /// What the check is busy with, for showing to the learner.
    [[nodiscard]] std::string activity() const;

    /// Nothing while the check runs; then its result, once.
    [[nodiscard]] std::optional<CheckResult> take_result();

    /// The result will say Verdict::cancelled, unless the check was over already.
    void cancel() { stop_.request_stop(); }

private:
    mutable std::mutex mutex_;
    std::string activity_;               // Guarded by mutex_.
    std::optional<CheckResult> result_;  // Guarded by mutex_.
    std::stop_source stop_;
    std::unique_ptr<Jobs::Running> job_;  // Last, so that it ends before the rest is destroyed.
};

}  // namespace highwater::course
