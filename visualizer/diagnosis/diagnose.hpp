#pragma once

#include <string_view>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace.hpp"
#include "visualizer/diagnosis/report.hpp"

namespace highwater::diagnosis {

/// One pass over the events, and then each rule. `start` is the state before the first event.
[[nodiscard]] Report diagnose(const trace::Trace& trace, const trace::Snapshot& start = {});

/// In the order in which one channel's findings are given: a cause before its consequences.
[[nodiscard]] std::vector<std::string_view> rule_names();

}  // namespace highwater::diagnosis
