#include "highwater/live/event_ring.hpp"

#include <utility>

namespace highwater::live {

void EventRing::accept(const trace::Event& event, const trace::Tables& tables) {
    const std::scoped_lock lock(mutex_);
    // Tables only grow, and soon stop.
    if (tables.names.size() != tables_.names.size() ||
        tables.sites.size() != tables_.sites.size() ||
        tables.frames.size() != tables_.frames.size()) {
        tables_ = tables;
    }
    events_.push_back(event);
    if (events_.size() > capacity_) {
        start_.apply(events_.front());
        events_.pop_front();
    }
}

Recent EventRing::recent(trace::Header header) const {
    const std::scoped_lock lock(mutex_);
    return {start_,
            {std::move(header), tables_, {events_.begin(), events_.end()}},
            start_.events_applied};
}

}  // namespace highwater::live
