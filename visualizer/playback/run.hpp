#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "highwater/trace/timeline.hpp"
#include "visualizer/diagnosis/report.hpp"
#include "visualizer/playback/listing.hpp"
#include "visualizer/playback/pending_history.hpp"
#include "visualizer/playback/run_clock.hpp"
#include "visualizer/text/names.hpp"

namespace highwater::playback {

/// A place in a run is a position: the number of events that have happened.
using Positions = std::vector<std::size_t>;

enum class Landmark : std::uint8_t { step_end, writability, system_call, promise };

/// The events that lead from `before` to `end` say how things stand, and did not happen then.
struct Checkpoint {
    std::size_t before = 0;
    std::size_t end = 0;
    std::size_t rank = 0;  ///< What `before` would be if each earlier checkpoint were one event.
};

/// A trace, indexed for viewing. It never changes, so screens and threads can share it.
class Run {
public:
    /// `start` is the state before the first event, for a trace that lacks its beginning.
    explicit Run(trace::Trace trace, std::string remark = {}, const trace::Snapshot& start = {});
    Run(trace::Trace trace, Listing listing) : Run(std::move(trace)) {
        listing_ = std::move(listing);
    }

    /// For a trace that has been diagnosed already.
    Run(trace::Trace trace, std::string remark, diagnosis::Report report);

    [[nodiscard]] const trace::Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const trace::Trace& trace() const { return timeline_.trace(); }
    [[nodiscard]] std::size_t size() const { return timeline_.size(); }
    [[nodiscard]] const text::Names& names() const { return names_; }
    /// What the reader should know of the recording: that it is cut off, say. Mostly empty.
    [[nodiscard]] const std::string& remark() const { return remark_; }
    /// Empty if the run has none.
    [[nodiscard]] const Listing& listing() const { return listing_; }

    /// False if its first events were dropped.
    [[nodiscard]] bool has_beginning() const { return has_beginning_; }
    /// Whether it was seen from its beginning, with no checkpoint and no gap.
    [[nodiscard]] bool is_whole() const {
        return has_beginning_ && checkpoints_.empty() && !has(trace::EventKind::gap);
    }
    /// The trace, with a checkpoint in the place of any events that were dropped.
    [[nodiscard]] trace::Trace standalone_trace() const;

    /// Whether any event is of that kind, in a checkpoint or not.
    [[nodiscard]] bool has(trace::EventKind kind) const {
        return kinds_[static_cast<std::size_t>(kind)];
    }

    [[nodiscard]] std::span<const Checkpoint> checkpoints() const { return checkpoints_; }
    /// The one that the event which led to a position is part of.
    [[nodiscard]] std::optional<Checkpoint> checkpoint_at(std::size_t position) const;
    /// The position itself, or the end of the checkpoint that it is inside.
    [[nodiscard]] std::size_t settled(std::size_t position) const;

    /// These two convert to and from a count in which each checkpoint is one event.
    [[nodiscard]] std::size_t rank_of(std::size_t position) const;
    [[nodiscard]] std::size_t position_of_rank(std::size_t rank) const;

    /// The event that led to a position; null at position zero.
    [[nodiscard]] const trace::Event* event_at(std::size_t position) const;

    /// The position at which the channels are set up and nothing else has happened.
    [[nodiscard]] std::size_t opening() const { return opening_; }
    [[nodiscard]] const Positions& positions_of(Landmark landmark) const;
    /// The positions of one message's events.
    [[nodiscard]] Positions journey_of(trace::Id message) const;

    [[nodiscard]] std::span<const trace::Id> channels() const { return channels_; }
    /// The executor that a channel is registered with; zero if the run does not say.
    [[nodiscard]] trace::NameId loop_of(trace::Id channel) const;
    /// Every thread and executor of the whole run, in order of appearance.
    [[nodiscard]] std::span<const trace::NameId> threads() const { return threads_; }
    [[nodiscard]] const PendingHistory& history_of(trace::Id channel) const;
    [[nodiscard]] const RunClock& clock() const { return clock_; }
    [[nodiscard]] const Coverage& coverage() const { return coverage_; }
    /// The first call works it out, which takes a pass over all events.
    [[nodiscard]] const diagnosis::Report& diagnosis() const;

private:
    void index(const trace::Event& event, std::size_t position);
    void note_checkpoint(const trace::Event& event, std::size_t position);
    void note_happening(const trace::Event& event, std::size_t position);
    void add_thread(trace::NameId thread);

    trace::Timeline timeline_;
    text::Names names_;
    std::string remark_;
    Listing listing_;
    bool has_beginning_;
    RunClock clock_{trace(), has_beginning_};
    Coverage coverage_{trace()};
    std::size_t opening_ = 0;
    std::bitset<256> kinds_;
    std::vector<Checkpoint> checkpoints_;
    std::array<Positions, 4> landmarks_;
    // Each message's events are chained from its last to its first, and zero ends a chain.
    std::unordered_map<trace::Id, std::size_t> last_of_message_;
    Positions earlier_of_message_;  ///< By position.
    std::vector<trace::Id> channels_;
    std::unordered_map<trace::Id, trace::NameId> loops_;
    std::vector<trace::NameId> threads_;
    std::unordered_set<trace::NameId> threads_seen_;
    std::unordered_map<trace::Id, PendingHistory> histories_;  // Channel zero stays unknown.
    mutable std::once_flag is_diagnosed_;
    mutable diagnosis::Report diagnosis_;
};

using SharedRun = std::shared_ptr<const Run>;

[[nodiscard]] SharedRun share(trace::Trace trace, std::string remark = {});

}  // namespace highwater::playback
