#include "visualizer/layout/list_survey.hpp"

#include <cstdint>

namespace highwater::layout {
namespace {

/// Wraps instead of overflowing: a trace file can hold any numbers.
void add(std::int64_t& sum, std::int64_t amount) { __builtin_add_overflow(sum, amount, &sum); }

/// Gives a standing to each entry from `first` on, until one has a standing already.
template <typename Judge>
void walk(ListSurvey& survey, const trace::ChannelState& channel, trace::Id first, Judge judge) {
    auto index = channel.index_of(first);
    while (index && survey.standings[*index] == Standing::unlinked) {
        const trace::EntryState& entry = channel.entries[*index];
        const Standing standing = judge(entry);
        survey.standings[*index] = standing;
        if (standing == Standing::flushed) {
            survey.last_flushed = index;
        }
        const auto next = channel.index_of(entry.next);
        if (entry.next != 0 && !next) {
            survey.dangles = index;
        } else if (next && *next <= *index && survey.standings[*next] != Standing::unlinked) {
            survey.closes_cycle = index;
        }
        index = next;
    }
}

}  // namespace

ListSurvey::ListSurvey(const trace::ChannelState& channel)
    : standings(channel.entries.size(), Standing::unlinked) {
    std::int64_t hops = 0;
    bool past_the_boundary = false;
    walk(*this, channel, channel.flushed_entry, [&](const trace::EntryState& entry) {
        // The count and the boundary change one after the other, so either may be behind. An
        // entry that is not charged yet was linked a moment ago, and awaits its pointer.
        const bool is_new = entry.counted == 0 && entry.next == 0 && !entry.cancelled;
        past_the_boundary = past_the_boundary || entry.id == channel.unflushed_entry || is_new;
        return hops++ < channel.flushed_count || !past_the_boundary ? Standing::flushed
                                                                    : Standing::unflushed;
    });
    walk(*this, channel, channel.unflushed_entry, [](const auto&) { return Standing::unflushed; });

    pending.tasks = channel.pending_in_tasks;
    auto standing = standings.begin();
    for (const trace::EntryState& entry : channel.entries) {
        add(*standing == Standing::flushed     ? pending.flushed
            : *standing == Standing::unflushed ? pending.unflushed
                                               : pending.unlinked,
            entry.counted);
        ++standing;
    }
}

}  // namespace highwater::layout
