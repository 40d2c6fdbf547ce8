#pragma once

#include <vector>

#include "visualizer/course/checker.hpp"
#include "visualizer/course/installation.hpp"
#include "visualizer/course/lesson.hpp"

namespace highwater::course {

/// The build tree's. Its kit is built along with the tests, and never by one of them.
[[nodiscard]] const Installation& built_installation();

[[nodiscard]] const std::vector<Lesson>& all_lessons();

/// Throws if there is none.
[[nodiscard]] const Lesson& lesson_numbered(int number);

/// Those that offer the language, each with its exercise in it.
[[nodiscard]] std::vector<Lesson> lessons_in(Language language);

/// Checks `text` as an answer to the lesson's exercise.
[[nodiscard]] CheckResult check_text(const Lesson& lesson, std::string_view text,
                                     const CheckControl& control = {});

/// For a failed test to print.
[[nodiscard]] std::string all_of(const CheckResult& result);

}  // namespace highwater::course
