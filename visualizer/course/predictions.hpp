#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "visualizer/course/progress.hpp"

namespace highwater::course {

/// The index of the choice that the reader has made, if the page asks and the reader has answered.
[[nodiscard]] std::optional<std::size_t> answer_to(const Page& page,
                                                   const LessonProgress& progress);

/// How many events of a run can be shown before they answer a prediction that is still open on one
/// of `pages`. Nothing if none is about this run. `run` is what a Stage calls `trace`.
[[nodiscard]] std::optional<std::size_t> events_before_a_prediction(std::span<const Page> pages,
                                                                    const LessonProgress& progress,
                                                                    std::string_view run,
                                                                    const trace::Trace& trace);

/// A page's point, or nothing while it would give away a solution, or the answer to the earlier
/// page that it is inherited from.
[[nodiscard]] std::string point_to_state(const Chapter& chapter, std::size_t page,
                                         const LessonProgress& progress);

}  // namespace highwater::course
