#pragma once

#include <cstddef>
#include <deque>
#include <mutex>

#include "highwater/trace/recorder.hpp"
#include "highwater/trace/snapshot.hpp"

namespace highwater::live {

/// The end of a run that is too long to keep. `start` with `trace.events` applied is the present.
struct Recent {
    trace::Snapshot start;  ///< The fold of all the events that were dropped.
    trace::Trace trace;
    std::size_t dropped = 0;
};

/// Keeps the last events, and folds older ones into a snapshot. Thread-safe.
class EventRing final : public trace::Sink {
public:
    explicit EventRing(std::size_t capacity) : capacity_(capacity) {}

    void accept(const trace::Event& event, const trace::Tables& tables) override;

    /// A copy.
    [[nodiscard]] Recent recent(trace::Header header) const;

private:
    const std::size_t capacity_;
    mutable std::mutex mutex_;  // Guards all below.
    trace::Snapshot start_;
    trace::Tables tables_;
    std::deque<trace::Event> events_;
};

}  // namespace highwater::live
