#pragma once

#include <cstdint>

#include "highwater/trace/snapshot.hpp"

// Internal: Snapshot::apply in its two halves. One changes the channel that an event names, and the
// other all that channels share. Given the circumstances, either can be repeated without the other.
namespace highwater::trace {

/// What each half needs to know of the other at one event.
struct Circumstances {
    std::uint32_t gaps = 0;
    Id reading = 0;  ///< The channel whose input the event's thread is handling.
    bool in_checkpoint = false;
    bool changes_channel = false;
    bool channel_is_unseen = false;  ///< It was never heard of, or not since a gap.
    bool channel_is_detached = false;
};

/// Does both halves, and gives what they went by. Among very many channels, finding the event's is
/// most of the work, so a caller that has its element of `channels` at hand may pass that.
Circumstances fold(Snapshot& snapshot, const Event& event, ChannelState* at_hand = nullptr);

/// Leaves `channels` alone.
void fold_shared(Snapshot& snapshot, const Event& event, Circumstances circumstances);

/// REQUIRES: circumstances.changes_channel.
void fold_channel(ChannelState& channel, const Event& event, Circumstances circumstances,
                  Aspects recorded);

}  // namespace highwater::trace
