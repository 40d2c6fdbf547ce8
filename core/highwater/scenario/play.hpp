#pragma once

#include <iosfwd>

#include "highwater/scenario/scenario.hpp"
#include "highwater/trace/trace.hpp"

// Both throw an InputError at the step that takes the run past a limit.
namespace highwater::scenario {

/// Plays the scenario and writes what can be observed: byte for byte what real Netty gives.
void write_transcript(const Scenario& scenario, std::ostream& out);

/// Plays the scenario and returns its trace.
[[nodiscard]] trace::Trace record(const Scenario& scenario);

}  // namespace highwater::scenario
