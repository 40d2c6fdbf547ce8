#pragma once

#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace.hpp"
#include "visualizer/diagnosis/report.hpp"

namespace highwater::diagnosis {

/// One pass over the events, and then each rule. `start` is the state before the first event.
[[nodiscard]] Report diagnose(const trace::Trace& trace, const trace::Snapshot& start = {});

}  // namespace highwater::diagnosis
