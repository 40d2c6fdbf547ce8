#pragma once

#include <iosfwd>

#include "visualizer/course/classroom.hpp"
#include "visualizer/course/page_printer.hpp"

namespace highwater::course {

/// Gives a lesson as text. With a `keyboard` it turns the pages on request, asks the predictions
/// and keeps the reader's place; without one it prints them all and saves nothing.
void read_lesson(const Classroom& classroom, const Lesson& lesson, PagePrinter out,
                 std::istream* keyboard);

}  // namespace highwater::course
