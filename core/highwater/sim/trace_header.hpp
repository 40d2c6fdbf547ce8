#pragma once

#include <string>
#include <string_view>

#include "highwater/trace/trace.hpp"

namespace highwater::sim {

/// Internal: the header of a Simulation's trace. Only a World sees its threads' locks and waits.
[[nodiscard]] inline trace::Header trace_header(std::string_view netty, bool has_waits = false) {
    return {.title = "",
            .netty = std::string(netty),
            .time = trace::TimeKind::simulated,
            .recorded =
                has_waits ? trace::Aspects::all() : trace::Aspects{trace::Aspect::waits}.others()};
}

}  // namespace highwater::sim
