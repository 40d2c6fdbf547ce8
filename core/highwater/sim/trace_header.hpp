#pragma once

#include <string>
#include <string_view>

#include "highwater/trace/trace.hpp"

namespace highwater::sim {

/// Internal: the header of a Simulation's trace. A program may wait without the trace knowing, but
/// not in a World or a scenario.
[[nodiscard]] inline trace::Header trace_header(std::string_view netty, bool has_waits = false) {
    trace::Aspects unseen;
    if (!has_waits) {
        unseen.add(trace::Aspect::waits);
    }
    return {.title = "",
            .netty = std::string(netty),
            .time = trace::TimeKind::simulated,
            .recorded = unseen.others()};
}

}  // namespace highwater::sim
