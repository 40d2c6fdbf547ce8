#pragma once

#include <iosfwd>

#include "visualizer/playback/run.hpp"

namespace highwater::playback {

/// Writes a run in Chrome's Trace Event Format, which Perfetto opens: a track for each thread with
/// its calls nested, counters for each channel, and an arrow from where a task is queued to where
/// it runs. A simulation's clock mostly stands still, so each event is given at least a
/// microsecond.
void write_chrome_trace(std::ostream& out, const Run& run);

}  // namespace highwater::playback
