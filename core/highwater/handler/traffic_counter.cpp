// How long a write waits in step 2 of its journey. Netty's arithmetic is kept, rounding and all.

#include "highwater/handler/traffic_counter.hpp"

#include <algorithm>
#include <utility>

namespace highwater {

void TrafficCounter::start_interval(Milliseconds now) {
    if (std::exchange(interval_start_, now) != now) {
        previous_bytes_ = std::exchange(bytes_, 0);
        carried_until_ = std::max(carried_until_, booked_until_);
    }
}

TrafficCounter::Milliseconds TrafficCounter::time_to_wait(ByteCount size, ByteCount limit,
                                                          Milliseconds now) {
    bytes_ += size;
    if (limit == 0) {
        return {};
    }
    ByteCount bytes = bytes_;
    Milliseconds elapsed = now - interval_start_;
    if (elapsed <= minimal_wait) {
        bytes += previous_bytes_;
        elapsed += check_interval_;
    }
    const Milliseconds backlog = std::max(carried_until_ - interval_start_, Milliseconds::zero());
    Milliseconds wait = Milliseconds(bytes * 1000 / limit) - elapsed + backlog;
    if (wait <= minimal_wait) {
        wait = {};
    } else if (wait > max_wait_ && now + wait - booked_until_ > max_wait_) {
        wait = max_wait_;  // It caps one jump. A queue of small steps can still wait far longer.
    }
    booked_until_ = std::max(booked_until_, now + wait);
    return wait;
}

}  // namespace highwater
