#include "visualizer/layout/list_survey.hpp"

#include <cstdint>

namespace highwater::layout {
namespace {

/// Wraps instead of overflowing: a trace file can hold any numbers.
void add(std::int64_t& sum, std::int64_t amount) { __builtin_add_overflow(sum, amount, &sum); }

/// Gives a standing to each entry from `first` on, until one has a standing already. Returns how
/// many that was.
template <typename Judge>
std::size_t walk(ListSurvey& survey, const trace::ChannelState& channel, trace::Id first,
                 Judge judge) {
    const auto start = channel.index_of(first);
    if (!start || survey.standings[*start] != Standing::unlinked) {
        return 0;
    }
    std::size_t index = *start;
    auto entry = channel.entries.begin() + static_cast<std::ptrdiff_t>(index);
    for (std::size_t count = 1;; ++count) {
        const Standing standing = survey.standings[index] = judge(*entry);
        add(standing == Standing::flushed ? survey.pending.flushed : survey.pending.unflushed,
            entry->counted);
        survey.last_flushed = standing == Standing::flushed ? index : survey.last_flushed;

        // In a sound list the next entry is the neighbour, and needs no search.
        const trace::Id target = entry->next;
        const bool is_neighbour = ++entry != channel.entries.end() && entry->id == target;
        const auto next = is_neighbour ? index + 1 : channel.index_of(target);
        if (!next || survey.standings[*next] != Standing::unlinked) {
            if (!next && target != 0) {
                survey.dangles = index;
            } else if (next && *next <= index) {
                survey.closes_cycle = index;
            }
            return count;
        }
        index = *next;
        if (!is_neighbour) {
            entry = channel.entries.begin() + static_cast<std::ptrdiff_t>(index);
        }
    }
}

}  // namespace

ListSurvey::ListSurvey(const trace::ChannelState& channel)
    : standings(channel.entries.size(), Standing::unlinked) {
    std::int64_t hops = 0;
    bool past_the_boundary = false;
    std::size_t linked =
        walk(*this, channel, channel.flushed_entry, [&](const trace::EntryState& entry) {
            // The count and the boundary change one after the other, so either may be behind. An
            // entry that is not charged yet was linked a moment ago, and awaits its pointer.
            const bool is_new = entry.counted == 0 && entry.next == 0 && !entry.cancelled;
            past_the_boundary = past_the_boundary || entry.id == channel.unflushed_entry || is_new;
            return hops++ < channel.flushed_count || !past_the_boundary ? Standing::flushed
                                                                        : Standing::unflushed;
        });
    linked += walk(*this, channel, channel.unflushed_entry,
                   [](const auto&) { return Standing::unflushed; });

    pending.tasks = channel.pending_in_tasks;
    for (std::size_t index = 0, left = standings.size() - linked; left > 0; ++index) {
        if (standings[index] == Standing::unlinked) {
            add(pending.unlinked, channel.entries[index].counted);
            --left;
        }
    }
}

}  // namespace highwater::layout
