#pragma once

#include <iosfwd>

#include "highwater/scenario/scenario.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::scenario {

/// Plays the scenario and writes what can be observed: byte for byte what real Netty gives.
void write_transcript(const Scenario& scenario, std::ostream& out);

/// Plays the scenario and returns its trace. Throws InputError if that passes trace::max_events.
[[nodiscard]] trace::Trace record(const Scenario& scenario);

}  // namespace highwater::scenario
