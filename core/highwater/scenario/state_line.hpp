#pragma once

#include <string>
#include <string_view>

#include "highwater/sim/simulation.hpp"

// Internal: the port's state in the words of a transcript.
namespace highwater::scenario {

[[nodiscard]] inline std::string_view yes_no(bool value) { return value ? "yes" : "no"; }

/// The pending count, or "-" once the buffer is detached.
[[nodiscard]] std::string pending_text(const Channel& channel);

/// The line that ends each step.
[[nodiscard]] std::string state_line(const sim::Connection& connection,
                                     const sim::SteppedLoop& loop, std::string_view prefix = "");

/// Its fields for the read side: none, unless input waits or auto-read is off.
[[nodiscard]] std::string input_text(const sim::Connection& connection);

}  // namespace highwater::scenario
