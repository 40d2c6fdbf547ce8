#pragma once

#include <vector>

#include "visualizer/course/installation.hpp"
#include "visualizer/course/lesson.hpp"

namespace highwater::course {

/// The build tree's. Its kit is built along with the tests, and never by one of them.
[[nodiscard]] const Installation& built_installation();

[[nodiscard]] const std::vector<Lesson>& all_lessons();

}  // namespace highwater::course
