#pragma once

#include <string>
#include <string_view>

#include "highwater/trace/trace.hpp"

namespace highwater::sim {

/// Internal: the header of a Simulation's trace. Only a World sees its threads' locks and waits.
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
