#pragma once

#include <iosfwd>

#include "visualizer/course/classroom.hpp"
#include "visualizer/printing/page_printer.hpp"

namespace highwater::printing {

/// Gives a lesson as text. With a `keyboard` it turns the pages on request, asks the predictions
/// and keeps the reader's place; without one it prints them all and saves nothing.
void read_lesson(const course::Classroom& classroom, const course::Lesson& lesson, PagePrinter out,
                 std::istream* keyboard);

}  // namespace highwater::printing
