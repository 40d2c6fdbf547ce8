#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "highwater/trace/fold.hpp"
#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::trace {

/// A trace with copies of its state, so that the snapshot at any event is only a short fold away.
/// Each channel has copies of its own, so a move costs nothing for those that it leaves unchanged.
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
    struct Version {
        std::size_t events = 0;  ///< How many of the channel's own it has folded in.
        ChannelState state;
    };

    struct Life {
        std::vector<std::uint32_t> events;
        std::vector<Version> versions;
        std::size_t paid_until = 0;  ///< The events up to here make up for the last version's size.

        [[nodiscard]] std::size_t events_within(std::size_t count) const;
    };

    void keep_shared(Snapshot& snapshot);
    void move_shared(Snapshot& snapshot, std::size_t count) const;
    void move_channel(Snapshot& snapshot, Id id, const Life& life, std::size_t count) const;
    [[nodiscard]] std::vector<Id> channels_changed(std::size_t from, std::size_t to) const;

    Trace trace_;
    std::vector<Circumstances> circumstances_;  // By event.
    std::vector<Snapshot> shared_;              // These have no channels.
    std::map<Id, Life> lives_;
};

}  // namespace highwater::trace
