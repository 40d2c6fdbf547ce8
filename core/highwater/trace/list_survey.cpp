#include "highwater/trace/list_survey.hpp"

#include <algorithm>
#include <cstdint>

namespace highwater::trace {
namespace {

/// Follows `next` from `first`, for as long as `takes` accepts the links. Returns where it stopped.
Id walk(const ChannelState& channel, Id first, auto takes) {
    Id target = first;
    std::optional<std::size_t> index = channel.index_of(first);
    auto entry = channel.entries.end();
    for (bool is_neighbour = false; index;) {
        if (!is_neighbour) {
            entry = channel.entries.begin() + static_cast<std::ptrdiff_t>(*index);
        }
        if (!takes(Chain::Link{*index, &*entry})) {
            break;
        }
        target = entry->next;
        // In a sound list the next entry is the neighbour, and needs no search.
        ++entry;
        is_neighbour = entry != channel.entries.end() && entry->id == target;
        index = is_neighbour ? *index + 1 : channel.index_of(target);
    }
    return target;
}

/// Gives a standing to each entry from `first` on, until one has a standing already. Returns how
/// many that was.
std::size_t rank(ListSurvey& survey, const ChannelState& channel, Id first, auto standing_of) {
    std::size_t count = 0;
    std::size_t last = 0;
    const Id end = walk(channel, first, [&](Chain::Link link) {
        if (survey.standings[link.index] != Standing::unlinked) {
            return false;
        }
        const Standing standing = survey.standings[link.index] = standing_of(*link.entry);
        add(standing == Standing::flushed ? survey.pending.flushed : survey.pending.unflushed,
            link.entry->counted);
        survey.last_flushed = standing == Standing::flushed ? link.index : survey.last_flushed;
        last = link.index;
        ++count;
        return true;
    });
    if (const auto next = channel.index_of(end); count > 0 && !next && end != 0) {
        survey.dangles = last;
    } else if (count > 0 && next && *next <= last) {
        survey.closes_cycle = last;
    }
    return count;
}

}  // namespace

Chain follow_links(const ChannelState& channel, Id first, std::size_t most) {
    Chain chain;
    std::vector<bool> seen(channel.entries.size());
    chain.end = walk(channel, first, [&](Chain::Link link) {
        chain.is_cycle = seen[link.index];
        seen[link.index] = true;
        if (chain.is_cycle || chain.links.size() == most) {
            return false;
        }
        chain.links.push_back(link);
        return true;
    });
    return chain;
}

ListSurvey::ListSurvey(const ChannelState& channel)
    : standings(channel.entries.size(), Standing::unlinked) {
    // Entries that a checkpoint gave only the sum of lead on to the oldest that is listed.
    const auto unlisted = [&](Place place) {
        return std::max<std::int64_t>(channel.unlisted.at(static_cast<std::size_t>(place)).messages,
                                      0);
    };
    const auto first_listed = [&](Id pointer, Place place) {
        const bool is_behind_sums = pointer != 0 && unlisted(place) > 0 &&
                                    !channel.entries.empty() && !channel.index_of(pointer);
        return is_behind_sums ? channel.entries.front().id : pointer;
    };
    const Id first_flushed = first_listed(channel.flushed_entry, Place::flushed);
    std::int64_t hops = first_flushed != channel.flushed_entry ? unlisted(Place::flushed) : 0;
    bool past_the_boundary = unlisted(Place::unflushed) > 0;
    std::size_t linked = rank(*this, channel, first_flushed, [&](const EntryState& entry) {
        // The count and the boundary change one after the other, so either may be behind. An
        // entry that is not charged yet was linked a moment ago, and awaits its pointer.
        const bool is_new = entry.counted == 0 && entry.next == 0 && !entry.cancelled;
        past_the_boundary = past_the_boundary || entry.id == channel.unflushed_entry || is_new;
        const bool is_counted = hops < channel.flushed_count;
        add(hops, 1);
        return is_counted || !past_the_boundary ? Standing::flushed : Standing::unflushed;
    });
    linked += rank(*this, channel, first_listed(channel.unflushed_entry, Place::unflushed),
                   [](const auto&) { return Standing::unflushed; });

    add(pending.flushed, channel.unlisted_flushed_charge);
    add(pending.unflushed, channel.unlisted_unflushed_charge);
    pending.tasks = channel.pending_in_tasks;
    for (std::size_t index = 0, left = standings.size() - linked; left > 0; ++index) {
        if (standings[index] == Standing::unlinked) {
            add(pending.unlinked, channel.entries[index].counted);
            --left;
        }
    }
}

}  // namespace highwater::trace
