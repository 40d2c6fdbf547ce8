#pragma once

#include <cstddef>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::trace {

/// A trace with checkpoints, so that the snapshot at any event is only a short fold away.
class Timeline {
public:
    /// `start` is the state before the first event, for a trace that lacks its beginning.
    explicit Timeline(Trace trace, Snapshot start = {});

    [[nodiscard]] const Trace& trace() const { return trace_; }
    [[nodiscard]] std::size_t size() const { return trace_.events.size(); }

    /// The state after the first `count` events. REQUIRES: count <= size().
    [[nodiscard]] Snapshot snapshot_after(std::size_t count) const;

    /// Turns one of this timeline's snapshots into snapshot_after(count), by the shortest way.
    void move(Snapshot& snapshot, std::size_t count) const;

private:
    Trace trace_;
    std::vector<Snapshot> checkpoints_;
};

}  // namespace highwater::trace
