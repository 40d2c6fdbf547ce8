#include "highwater/trace/timeline.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace highwater::trace {
namespace {

// Heavy states are spaced out further, which keeps memory linear in the trace's length.
constexpr std::size_t least_distance_of_shared = 4096;
constexpr std::size_t least_distance_of_versions = 128;

/// Roughly what a copy costs, in entries.
std::size_t weight_of(const ChannelState& channel) {
    return channel.entries.size() + channel.socket.segments.size() + channel.handlers.size() +
           channel.kept_writes.size();
}

/// Likewise, without the channels.
std::size_t weight_of(const Snapshot& snapshot) {
    constexpr std::size_t weight_of_record = 4;
    std::size_t weight = snapshot.threads.size() + snapshot.thread_states.size() +
                         snapshot.lock_holders.size() + snapshot.unqueued_tasks.size() +
                         snapshot.loads_in_tasks.size() + weight_of_record * snapshot.pools.size();
    for (const auto& [name, executor] : snapshot.executors) {
        weight += executor.queue.size() + executor.timers.size() + weight_of_record;
    }
    return weight;
}

}  // namespace

Timeline::Timeline(Trace trace, Snapshot start) : trace_(std::move(trace)) {
    Snapshot snapshot = std::move(start);
    snapshot.events_applied = 0;
    snapshot.recorded = trace_.header.recorded;
    keep_shared(snapshot);
    for (const auto& [id, channel] : snapshot.channels) {
        lives_[id] = {{}, {{0, channel}}, weight_of(channel)};
    }
    circumstances_.reserve(size());
    std::unordered_map<Id, Life*> lives_by_hash;  // Among many, much quicker than the tree.
    std::size_t next_shared = std::max(least_distance_of_shared, weight_of(snapshot));
    for (const Event& event : trace_.events) {
        const auto index = static_cast<std::uint32_t>(snapshot.events_applied);
        if (circumstances_.emplace_back(fold(snapshot, event)).changes_channel) {
            Life*& known = lives_by_hash[event.channel];
            known = known != nullptr ? known : &lives_[event.channel];
            Life& life = *known;
            life.events.push_back(index);
            if (life.events.size() == life.paid_until + least_distance_of_versions) {
                const ChannelState& channel = snapshot.channels.at(event.channel);
                life.versions.push_back({life.events.size(), channel});
                life.paid_until = life.events.size() + weight_of(channel);
            }
        }
        if (snapshot.events_applied == next_shared) {
            keep_shared(snapshot);
            next_shared += std::max(least_distance_of_shared, weight_of(snapshot));
        }
    }
}

void Timeline::keep_shared(Snapshot& snapshot) {
    auto channels = std::exchange(snapshot.channels, {});
    shared_.push_back(snapshot);
    snapshot.channels = std::move(channels);
}

Snapshot Timeline::snapshot_after(std::size_t count) const {
    Snapshot snapshot = shared_.front();
    for (const auto& [id, life] : lives_) {
        move_channel(snapshot, id, life, count);
    }
    move_shared(snapshot, count);
    return snapshot;
}

void Timeline::move(Snapshot& snapshot, std::size_t count) const {
    const auto [from, to] = std::minmax({snapshot.events_applied, count});
    if (to - from >= lives_.size()) {
        for (const auto& [id, life] : lives_) {
            move_channel(snapshot, id, life, count);
        }
    } else {
        for (const Id id : channels_changed(from, to)) {
            move_channel(snapshot, id, lives_.at(id), count);
        }
    }
    move_shared(snapshot, count);
}

std::vector<Id> Timeline::channels_changed(std::size_t from, std::size_t to) const {
    std::vector<Id> ids;
    for (std::size_t index = from; index < to; ++index) {
        if (circumstances_.at(index).changes_channel) {
            ids.push_back(trace_.events[index].channel);
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

void Timeline::move_shared(Snapshot& snapshot, std::size_t count) const {
    const auto later = std::ranges::upper_bound(shared_, count, {}, &Snapshot::events_applied);
    const Snapshot& copy = *(later - 1);
    const std::size_t now = snapshot.events_applied;
    if (now > count || now + least_distance_of_shared < copy.events_applied) {
        auto channels = std::exchange(snapshot.channels, {});
        snapshot = copy;
        snapshot.channels = std::move(channels);
    }
    for (std::size_t index = snapshot.events_applied; index < count; ++index) {
        fold_shared(snapshot, trace_.events.at(index), circumstances_.at(index));
    }
}

/// The snapshot's `events_applied` still says where the channel stands.
void Timeline::move_channel(Snapshot& snapshot, Id id, const Life& life, std::size_t count) const {
    const std::size_t wanted = life.events_within(count);
    const auto later = std::ranges::upper_bound(life.versions, wanted, {}, &Version::events);
    const Version* version = later != life.versions.begin() ? &*(later - 1) : nullptr;
    if (wanted == 0 && version == nullptr) {
        snapshot.channels.erase(id);
        return;
    }
    const auto [place, is_new] = snapshot.channels.try_emplace(id);
    ChannelState& channel = place->second;
    std::size_t done = life.events_within(snapshot.events_applied);
    if (version == nullptr && done > wanted) {
        channel = {};
        done = 0;
    } else if (version != nullptr &&
               (is_new || done > wanted || done + least_distance_of_versions < version->events)) {
        channel = version->state;
        done = version->events;
    }
    for (; done < wanted; ++done) {
        const std::size_t index = life.events[done];
        fold_channel(channel, trace_.events[index], circumstances_[index], trace_.header.recorded);
    }
}

std::size_t Timeline::Life::events_within(std::size_t count) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(events, count) - events.begin());
}

}  // namespace highwater::trace
