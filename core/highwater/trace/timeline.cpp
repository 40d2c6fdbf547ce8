#include "highwater/trace/timeline.hpp"

#include <algorithm>
#include <utility>

namespace highwater::trace {
namespace {

constexpr std::size_t least_checkpoint_distance = 4096;

/// Roughly what a copy costs, in entries.
std::size_t weight_of(const Snapshot& snapshot) {
    constexpr std::size_t weight_of_empty_deque = 16;
    std::size_t weight = snapshot.threads.size() + snapshot.pools.size();
    weight += snapshot.unqueued_tasks.size();
    for (const auto& [id, channel] : snapshot.channels) {
        weight += channel.entries.size() + channel.socket.segments.size();
        weight += channel.handlers.size() + 2 * weight_of_empty_deque;
    }
    for (const auto& [name, executor] : snapshot.executors) {
        weight += executor.queue.size() + 2 * weight_of_empty_deque;
    }
    return weight;
}

}  // namespace

Timeline::Timeline(Trace trace, Snapshot start) : trace_(std::move(trace)) {
    Snapshot snapshot = std::move(start);
    snapshot.events_applied = 0;
    snapshot.recorded = trace_.header.recorded;
    checkpoints_.push_back(snapshot);
    std::size_t next_checkpoint = least_checkpoint_distance;
    for (const Event& event : trace_.events) {
        snapshot.apply(event);
        if (snapshot.events_applied == next_checkpoint) {
            checkpoints_.push_back(snapshot);
            // Heavy snapshots are spaced out, which keeps memory linear in the trace's length.
            next_checkpoint += std::max(least_checkpoint_distance, weight_of(snapshot));
        }
    }
}

Snapshot Timeline::snapshot_after(std::size_t count) const {
    Snapshot snapshot = checkpoints_.front();
    move(snapshot, count);
    return snapshot;
}

void Timeline::move(Snapshot& snapshot, std::size_t count) const {
    const auto later = std::ranges::upper_bound(checkpoints_, count, {}, &Snapshot::events_applied);
    const Snapshot& checkpoint = *(later - 1);
    const std::size_t now = snapshot.events_applied;
    if (now > count || now + least_checkpoint_distance < checkpoint.events_applied) {
        snapshot = checkpoint;
    }
    while (snapshot.events_applied < count) {
        snapshot.apply(trace_.events.at(snapshot.events_applied));
    }
}

}  // namespace highwater::trace
