// Beside the journey: how the handlers that watch a write read the times that they are given.

#pragma once

#include <algorithm>
#include <chrono>

#include "highwater/loop/timer_queue.hpp"

namespace highwater {

/// Internal: zero, for no limit, if `time` is zero or less. Otherwise at least a millisecond.
[[nodiscard]] inline Nanoseconds as_time_limit(Nanoseconds time) {
    return time > Nanoseconds::zero() ? std::max<Nanoseconds>(time, std::chrono::milliseconds(1))
                                      : Nanoseconds::zero();
}

}  // namespace highwater
