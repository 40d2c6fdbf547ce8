#pragma once

#include <iosfwd>

#include "visualizer/playback/run.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::printing {

enum class Detail : bool { folded, every_event };

/// The run as text: each step, and under it the sentence that the window shows for each event. It
/// ends with how things stand, and the findings.
void write_narration(std::ostream& out, const playback::SharedRun& run,
                     const text::Terminal& terminal, Detail detail);

}  // namespace highwater::printing
