#include "visualizer/course/background_check.hpp"

#include <utility>

namespace highwater::course {

BackgroundCheck::BackgroundCheck(Installation installation, Lesson lesson, Workspace workspace)
    : thread_([this, installation = std::move(installation), lesson = std::move(lesson),
               workspace = std::move(workspace)](const std::stop_token& stop) {
          const auto publish = [this](std::string_view activity) {
              const std::scoped_lock lock(mutex_);
              activity_ = activity;
          };
          CheckResult result = check_workspace(installation, lesson, workspace, {stop, publish});
          const std::scoped_lock lock(mutex_);
          result_ = std::move(result);
      }) {}

std::string BackgroundCheck::activity() const {
    const std::scoped_lock lock(mutex_);
    return activity_;
}

std::optional<CheckResult> BackgroundCheck::take_result() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(result_, std::nullopt);
}

}  // namespace highwater::course
