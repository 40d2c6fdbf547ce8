#include "visualizer/course/background_check.hpp"

#include <utility>

namespace highwater::course {

BackgroundCheck::BackgroundCheck(Installation installation, Lesson lesson, Workspace workspace)
    : job_(use<Jobs>().start([this, installation = std::move(installation),
                              lesson = std::move(lesson), workspace = std::move(workspace)] {
          const auto publish = [this](const Activity& activity) {
              const std::scoped_lock lock(mutex_);
              activity_ = activity.text;
          };
          CheckResult result =
              use<Checker>().check(installation, lesson, workspace, {stop_.get_token(), publish});
          const std::scoped_lock lock(mutex_);
          result_ = std::move(result);
      })) {}

std::string BackgroundCheck::activity() const {
    const std::scoped_lock lock(mutex_);
    return activity_;
}

std::optional<CheckResult> BackgroundCheck::take_result() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(result_, std::nullopt);
}

}  // namespace highwater::course
