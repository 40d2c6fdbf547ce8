#include "visualizer/layout/yardstick.hpp"

#include <algorithm>

#include "highwater/trace/whereabouts.hpp"

namespace highwater::layout {

void Yardstick::cover(const playback::Run& run, trace::Id channel, std::size_t until) {
    const playback::PendingHistory& history = run.history_of(channel);
    pending = std::max(pending, history.between(0, until).most);
    for (const std::size_t position : {run.opening(), until}) {
        high_mark =
            std::max(high_mark, history.marks_at(position).value_or(playback::Marks{}).high);
    }
}

double Yardstick::scale_for(std::int64_t bytes) const {
    constexpr double headroom = 1.03;  // A bar that is full would look like a limit.
    double scale = std::max(static_cast<double>(high_mark) * 1.75, 16.0);
    while (scale < static_cast<double>(bytes) * headroom) {
        scale *= 2;
    }
    return scale;
}

Yardstick yardstick_for(std::span<const playback::Cursor> cursors, trace::Id channel) {
    Yardstick most;
    for (const playback::Cursor& cursor : cursors) {
        const trace::ChannelState& state = cursor.channel(channel);
        const trace::SocketState& socket = state.socket;
        most = {std::max(most.pending, state.pending),
                std::max(most.high_mark, state.high_mark),
                std::max({most.send_buffer, socket.capacity, socket.held}),
                std::max(most.offered, socket.last_call ? socket.last_call->offered : 0),
                std::max(most.spin_count, socket.spin_count),
                std::max(most.held, held_by(cursor.snapshot(), channel, state).bytes)};
    }
    return most;
}

}  // namespace highwater::layout
