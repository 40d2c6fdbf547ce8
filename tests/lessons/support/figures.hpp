#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "highwater/trace/trace.hpp"
#include "visualizer/course/lesson.hpp"

namespace highwater::course {

/// The value of a quantity after `event_count` events. docs/writing-a-lesson.md lists the
/// quantities. Throws UserError for one that is unknown or has no value yet.
[[nodiscard]] std::string measure(std::string_view quantity, const trace::Trace& run,
                                  std::size_t event_count);

/// Whether prose states a value: "the 1,096th" states 1096, "Three times" 3, and "No, ..." false.
[[nodiscard]] bool states(std::string_view prose, std::string_view value);

/// What a picture of a page's stage shows, in figures. Each picture carries this in a comment, so
/// that a test can tell when it is out of date.
[[nodiscard]] std::string picture_comment(const Lesson& lesson, const Stage& stage);

}  // namespace highwater::course
