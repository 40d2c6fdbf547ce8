#pragma once

#include <cstddef>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::trace {

/// A trace with checkpoints, so that the snapshot at any event is only a short fold away.
class Timeline {
public:
    explicit Timeline(Trace trace);

    [[nodiscard]] const Trace& trace() const { return trace_; }
    [[nodiscard]] std::size_t size() const { return trace_.events.size(); }

    /// The state after the first `count` events. REQUIRES: count <= size().
    [[nodiscard]] Snapshot snapshot_after(std::size_t count) const;

private:
    Trace trace_;
    std::vector<Snapshot> checkpoints_;
};

}  // namespace highwater::trace
