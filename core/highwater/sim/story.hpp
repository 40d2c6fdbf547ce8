#pragma once

#include <vector>

#include "highwater/sim/outcome.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::sim {

/// Internal: what happened in a traced run, with one fact each time that another thread takes over.
/// Of a long run it tells the first preemptions and the end.
[[nodiscard]] std::vector<text::Fact> story_of(const Outcome& outcome, const trace::Trace& trace);

}  // namespace highwater::sim
