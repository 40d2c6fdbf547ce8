#pragma once

#include <cstddef>
#include <cstdint>

#include "highwater/trace/snapshot.hpp"

namespace highwater::diagnosis {

/// What a checkpoint gave only the sum of.
[[nodiscard]] inline const trace::Load& unlisted_at(const trace::ChannelState& channel,
                                                    trace::Place place) {
    return channel.unlisted.at(static_cast<std::size_t>(place));
}

/// An event that is about to be folded in, with the state that it meets.
struct Scene {
    const trace::Event& event;
    const trace::Snapshot& before;
    const trace::ChannelState& channel;
    std::size_t position;  ///< Just after it.
    std::int64_t now_ns;

    [[nodiscard]] bool is(trace::EventKind kind) const { return event.kind == kind; }

    [[nodiscard]] bool enters_a_handler(trace::Operation operation) const {
        const auto entered = as<trace::EventKind::handler_entered>(event);
        return entered && entered->operation == operation;
    }

    [[nodiscard]] bool enters_the_head(trace::Operation operation) const {
        return enters_a_handler(operation) && !channel.handlers.empty() &&
               channel.handlers.front().id == event.subject;
    }
};

}  // namespace highwater::diagnosis
