#include "visualizer/playback/run_clock.hpp"

#include <algorithm>

namespace highwater::playback {

RunClock::RunClock(const trace::Trace& trace, bool has_beginning) {
    if (trace.events.empty()) {
        return;
    }
    std::int64_t latest = std::max<std::int64_t>(trace.events.front().time_ns, 0);
    const std::int64_t zero = has_beginning ? latest : 0;
    start_ = latest - zero;
    std::size_t position = 0;
    for (const trace::Event& event : trace.events) {
        ++position;
        out_of_order_ += event.time_ns < latest ? 1 : 0;
        if (event.time_ns > latest && times_.empty()) {
            times_.assign(trace.events.size() + 1, start_);
        }
        latest = std::max(latest, event.time_ns);
        if (!times_.empty()) {
            times_[position] = latest - zero;
        }
    }
}

}  // namespace highwater::playback
