#pragma once

#include <optional>

#include "visualizer/course/checker.hpp"
#include "visualizer/screens/compare_screen.hpp"

namespace highwater::screens {

/// What "Show my run" opens. It takes the run out of `result`; nothing if no test ran.
[[nodiscard]] std::optional<Review> take_review(course::CheckResult& result,
                                                const course::Exercise& exercise);

}  // namespace highwater::screens
