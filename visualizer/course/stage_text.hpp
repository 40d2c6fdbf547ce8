#pragma once

#include "highwater/trace/trace.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/course/page_printer.hpp"

namespace highwater::course {

/// What the window would animate, as text: the steps in `range`, their main events, and the channel
/// after each. Of a long stretch it gives the beginning and the end.
void print_stage(PagePrinter& out, const trace::Trace& run, EventRange range);

/// A table of how two runs end.
void print_outcomes(PagePrinter& out, const trace::Trace& left, const trace::Trace& right);

}  // namespace highwater::course
