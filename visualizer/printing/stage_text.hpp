#pragma once

#include "highwater/trace/trace.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/printing/page_printer.hpp"

namespace highwater::printing {

/// What the window would animate, as text: the steps in `range`, their main events, and the channel
/// whenever it has changed. Of a long stretch it folds what repeats.
void print_stage(PagePrinter& out, const trace::Trace& run, course::EventRange range);

/// The same for two runs, each under its name, and then a table of how they end.
void print_both(PagePrinter& out, const trace::Trace& first, course::EventRange range,
                const trace::Trace& second, course::EventRange second_range);

}  // namespace highwater::printing
