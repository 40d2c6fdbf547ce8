#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/layout/digest.hpp"
#include "visualizer/playback/cursor.hpp"

// What the threads have done lately, boiled down to what a race turns on.
namespace highwater::layout {

/// The threads that have a lane, the loop after those that write to it. Zero is the peer.
[[nodiscard]] std::vector<trace::NameId> lanes_of(const playback::Run& run);

[[nodiscard]] bool belongs_in_a_lane(const trace::Event& event);

/// One card in a lane: a call, a wait, or a stretch of the loop's work.
struct Beat {
    enum class Kind : std::uint8_t {
        call,
        link,
        work,
        peer,
        check,
        wait,
        signal,
        lock,
        change,
        other
    };

    Kind kind = Kind::other;
    trace::NameId thread = 0;
    std::size_t position = 0;  ///< Of its first event.
    std::string title;
    std::string detail;
    trace::Id message = 0;
    std::size_t cause = 0;  ///< The position of the beat that led to it, or zero.
    bool is_alarming = false;
    bool is_handed_over = false;  ///< The call has become a task.
    bool is_vital = false;        ///< The story of a wait cannot be told without it.
};

/// A stretch of positions.
struct Hold {
    trace::NameId thread = 0;
    std::size_t from = 0;
    std::optional<std::size_t> until;  ///< Nothing, while it goes on.
    trace::Id lock = 0;
};

/// From the check that found the channel unwritable to the wait that it led to.
struct CheckToWait : Hold {
    bool is_locked = false;  ///< The thread held a lock all the way.
    bool missed_signal = false;
    bool saw_others_act = false;
};

struct Beats {
    std::vector<Beat> beats;
    std::vector<Hold> locks;
    std::optional<CheckToWait> window;  ///< The latest.
    bool has_earlier = false;           ///< The run is too long to go back to its start.
};

[[nodiscard]] Beats beats_until(const playback::Cursor& cursor, trace::Id channel,
                                const Digest& digest);

}  // namespace highwater::layout
