#pragma once

#include <iosfwd>

#include "visualizer/playback/run.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::printing {

/// The run as text: each step, and under it the sentence that the window shows for each event.
void write_narration(std::ostream& out, const playback::SharedRun& run,
                     const text::Terminal& terminal);

}  // namespace highwater::printing
