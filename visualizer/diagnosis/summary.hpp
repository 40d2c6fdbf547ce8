#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "highwater/trace/trace.hpp"
#include "visualizer/diagnosis/endings.hpp"
#include "visualizer/diagnosis/flushes.hpp"
#include "visualizer/diagnosis/levels.hpp"
#include "visualizer/diagnosis/loop_summary.hpp"
#include "visualizer/diagnosis/sightings.hpp"
#include "visualizer/diagnosis/thread_summary.hpp"
#include "visualizer/diagnosis/write_causes.hpp"
#include "visualizer/diagnosis/write_order.hpp"

// All that the rules get to see of a run.
namespace highwater::diagnosis {

/// How often something happened, and where it first did.
struct Occurrences {
    std::int64_t count = 0;
    std::size_t first = 0;

    void add(std::size_t position) { first = count++ == 0 ? position : first; }
};

struct ChannelSummary {
    trace::Id id = 0;
    trace::NameId loop = 0;
    trace::ChannelState* last_seen = nullptr;  ///< In the snapshot, once that has it.

    Levels levels;
    Flushes flushes;
    WriteOrder order;
    WriteCauses causes;
    Endings endings;
    Waiter work;
    std::optional<Vigil> vigil;
    std::unique_ptr<Sightings> sightings;  ///< Most channels have none.
    Occurrences rejections;                ///< Of its tasks, by a queue that was full.

    trace::Aspects seen;  ///< Those that were known at some time.
    std::size_t gaps_seen = 0;

    // At the end of the run:
    std::int64_t queued_charge = 0;  ///< Of its listed tasks.
    bool is_being_written =
        false;  ///< A write may be half done, as when a task is being filled in.
};

struct Summary {
    trace::Header header;
    trace::Snapshot end;
    trace::ChannelState unknown = end.channel(0);
    std::size_t size = 0;
    bool is_one_look = true;  ///< It has nothing but checkpoints, and nothing links them.
    bool is_sampled = false;  ///< It has nothing but checkpoints, and counts that do.
    const trace::Tables* tables = nullptr;
    std::vector<trace::Fields<trace::EventKind::recorder_noted>> notes;
    bool has_call_stacks = false;
    Occurrences refused_allocations;
    std::deque<ChannelSummary> channels;                   ///< In order of appearance.
    std::map<trace::NameId, LoopSummary> loops;            ///< Those that serve a channel.
    std::map<trace::Id, std::vector<trace::Id>> children;  ///< By listener.

    /// The same as end.channel(), with no search.
    [[nodiscard]] const trace::ChannelState& state_of(const ChannelSummary& channel) const {
        const trace::ChannelState* state = channel.last_seen;
        return state != nullptr && state->gaps_seen == end.gaps ? *state : unknown;
    }
    [[nodiscard]] bool is_simulated() const { return header.time == trace::TimeKind::simulated; }
};

/// The one pass. `start` is the state before the first event.
[[nodiscard]] Summary summarise(const trace::Trace& trace, const trace::Snapshot& start);

}  // namespace highwater::diagnosis
