#include "highwater/trace/whereabouts.hpp"

#include <ranges>

namespace highwater::trace {
namespace {

/// Each thread fills in one task at a time, so only a trace that makes no sense has more.
constexpr int most_being_filled = 64;

Load unlisted_load(const ChannelState& channel, Place place) {
    return channel.unlisted.at(static_cast<std::size_t>(place));
}

Load load_in_tasks(const Snapshot& snapshot, Id id, const ChannelState& channel) {
    Load load = unlisted_load(channel, Place::tasks);
    // One that a thread has filled in is charged already, though it is not queued yet.
    for (const auto& [task_id, task] :
         snapshot.unqueued_tasks | std::views::take(most_being_filled)) {
        load += task.channel == id && task.weight ? Load::of(1, *task.weight) : Load{};
    }
    const auto listed = snapshot.loads_in_tasks.find(id);
    return listed != snapshot.loads_in_tasks.end() ? load += listed->second : load;
}

Load load_in_handlers(const ChannelState& channel) {
    Load load = unlisted_load(channel, Place::handlers);
    for (const HandlerState& handler : channel.handlers) {
        load += handler.holds.value_or(Load{});
    }
    return load;
}

bool knows_holdings(const ChannelState& channel) {
    return channel.known.has(Aspect::holdings) && !channel.has_secret_holder;
}

}  // namespace

Whereabouts whereabouts_of(const Snapshot& snapshot, Id id, const ListSurvey& list) {
    const ChannelState& channel = snapshot.channel(id);
    Load unflushed = unlisted_load(channel, Place::unflushed);
    Load flushed = unlisted_load(channel, Place::flushed);
    auto standing = list.standings.begin();
    for (const EntryState& entry : channel.entries) {
        // An entry that is not linked yet has no bytes sent, unlike one that is on its way out.
        const bool is_flushed = *standing == Standing::flushed || entry.accepted > 0;
        (is_flushed ? flushed : unflushed) +=
            Load::of(1, entry.total < 0 ? not_known : entry.unsent());
        ++standing;
    }
    const auto only_if = [](bool is_known, Load load) {
        return is_known ? std::optional(load) : std::nullopt;
    };
    const Aspects known = channel.known;
    return {only_if(known.has(Aspect::tasks), load_in_tasks(snapshot, id, channel)),
            only_if(knows_holdings(channel), load_in_handlers(channel)),
            only_if(known.has(Aspect::list), unflushed), only_if(known.has(Aspect::list), flushed),
            only_if(known.has(Aspect::kernel),
                    {std::ssize(channel.socket.segments), channel.socket.held})};
}

std::int64_t unlisted_entries_of(const ChannelState& channel) {
    Load load = unlisted_load(channel, Place::unflushed);
    load += unlisted_load(channel, Place::flushed);
    return load.messages;
}

Held held_by(const Snapshot& snapshot, Id id, const ChannelState& channel) {
    if (channel.gaps_seen != snapshot.gaps) {
        return {.is_all = false};
    }
    Load load{.bytes = channel.unsent};
    load += load_in_tasks(snapshot, id, channel);
    load += load_in_handlers(channel);
    load += unlisted_load(channel, Place::unflushed);
    load += unlisted_load(channel, Place::flushed);
    return {load.bytes, load.unweighed == 0 && knows_holdings(channel) &&
                            channel.known.has(Aspect::tasks) && channel.known.has(Aspect::list)};
}

}  // namespace highwater::trace
