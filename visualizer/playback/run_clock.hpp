#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "highwater/trace/trace.hpp"

namespace highwater::playback {

/// The time at each position of a run, in nanoseconds. It never goes back: an event that is stamped
/// earlier than one before it counts as happening with that one.
class RunClock {
public:
    /// A run that has its beginning counts from its first event, and another as it is stamped.
    RunClock(const trace::Trace& trace, bool has_beginning);

    /// Position zero has the time of the first event.
    [[nodiscard]] std::int64_t at(std::size_t position) const {
        return times_.empty() ? start_ : times_.at(position);
    }
    /// How many events are stamped earlier than one before them.
    [[nodiscard]] std::size_t out_of_order() const { return out_of_order_; }

private:
    std::int64_t start_ = 0;
    std::vector<std::int64_t> times_;  ///< By position; empty if no time passes.
    std::size_t out_of_order_ = 0;
};

}  // namespace highwater::playback
