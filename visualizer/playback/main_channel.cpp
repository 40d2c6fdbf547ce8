#include "visualizer/playback/main_channel.hpp"

#include <algorithm>
#include <tuple>

#include "highwater/trace/whereabouts.hpp"

namespace highwater::playback {

trace::Id main_channel(const Cursor& cursor) {
    const auto claim_of = [&cursor](trace::Id id) {
        const trace::ChannelState& channel = cursor.channel(id);
        const bool is_known = channel.known != trace::Aspects();
        return std::tuple(held_by(cursor.snapshot(), id, channel).or_count(channel.pending),
                          channel.pending, !channel.identity.listens, is_known);
    };
    const auto channels = cursor.run().channels();
    return channels.empty() ? 0 : std::ranges::max(channels, {}, claim_of);
}

}  // namespace highwater::playback
