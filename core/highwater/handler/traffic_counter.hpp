// The arithmetic by which traffic shaping delays a write, in step 2 of its journey.

#pragma once

#include <chrono>

#include "highwater/buffer/message.hpp"

namespace highwater {

/// Internal: the write side of Netty's TrafficCounter. It counts bytes in intervals, and says how
/// long a write has to wait for the rate to come out right. Times are on one executor's clock.
class TrafficCounter {
public:
    using Milliseconds = std::chrono::milliseconds;

    /// A wait of this or less is not worth a timer, and an interval this young says too little.
    static constexpr Milliseconds minimal_wait{10};

    TrafficCounter(Milliseconds check_interval, Milliseconds max_wait)
        : check_interval_(check_interval), max_wait_(max_wait) {}

    void start(Milliseconds now) { interval_start_ = booked_until_ = carried_until_ = now; }

    /// Netty: resetAccounting. What is booked beyond the end of an interval is carried over.
    void start_interval(Milliseconds now);

    /// Netty: writeTimeToWait. Counts the write. `limit` is in bytes a second; zero means none.
    [[nodiscard]] Milliseconds time_to_wait(ByteCount size, ByteCount limit, Milliseconds now);

private:
    Milliseconds check_interval_;
    Milliseconds max_wait_;
    Milliseconds interval_start_{};
    ByteCount bytes_ = 0;           // Asked for in this interval,
    ByteCount previous_bytes_ = 0;  // and in the one before.
    Milliseconds booked_until_{};   // When the last write so far may go.
    Milliseconds carried_until_{};  // The same, as it stood when this interval began.
};

}  // namespace highwater
