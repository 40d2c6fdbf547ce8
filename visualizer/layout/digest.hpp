#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "visualizer/playback/run.hpp"

namespace highwater::layout {

/// What some parts need to know of a whole run. Each thing is worked out when it is first asked
/// for.
class Digest {
public:
    explicit Digest(playback::SharedRun run) : run_(std::move(run)) {}

    [[nodiscard]] const playback::SharedRun& run() const { return run_; }

    /// These are positions, and zero is never.
    struct Write {
        trace::Id message = 0;
        std::size_t called = 0;
        std::size_t done = 0;      ///< Of its promise. The void promise is never done.
        std::size_t recycled = 0;  ///< Of its entry.
        std::size_t freed = 0;
        std::int64_t torn_off = 0;  ///< Its bytes that were never sent, though others were.
    };

    struct Call {
        std::size_t position = 0;
        std::int64_t taken_so_far = 0;
        /// Those that it took bytes of, in order. None, where the run does not tell.
        std::vector<trace::Id> messages{};
    };

    static constexpr std::size_t most_listed_counts = 4;

    struct History {
        std::vector<Write> writes;
        std::vector<Call> calls;
        std::map<trace::Id, playback::Positions> flushes;  ///< By the handler that was called.
        playback::Positions peer_reads{};
        playback::Positions first_counts{};  ///< Changes of pending: one more than a gauge lists.
        bool has_input = false;
        bool has_user_bits = false;
    };

    [[nodiscard]] const History& history_of(trace::Id channel) const;

    /// One thing that the program notes.
    struct Noted {
        trace::NameId name = 0;
        trace::NameId longest_text = 0;
        playback::Positions changes{};
    };

    /// The first few, in order of appearance.
    [[nodiscard]] const std::vector<Noted>& notes() const;

    /// The positions of the events that have a place in a thread's lane.
    [[nodiscard]] const playback::Positions& lane_events() const;

    /// The most that the channel really holds up to a position. A run that is too long to go
    /// through within a frame gives zero.
    [[nodiscard]] std::int64_t most_held(trace::Id channel, std::size_t until) const;

private:
    /// From each of these positions on, the most so far is its value.
    using Peaks = std::map<std::size_t, std::int64_t>;

    playback::SharedRun run_;
    mutable std::map<trace::Id, History> histories_;
    mutable std::optional<std::vector<Noted>> notes_;
    mutable std::optional<playback::Positions> lane_events_;
    mutable std::map<trace::Id, Peaks> peaks_;
};

}  // namespace highwater::layout
