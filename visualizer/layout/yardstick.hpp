#pragma once

#include <cstdint>
#include <span>

#include "visualizer/playback/cursor.hpp"

namespace highwater::layout {

/// The largest of each quantity that a stage draws to scale, among runs that are compared. Stages
/// that are given the same one draw equal amounts equally long.
struct Yardstick {
    std::int64_t pending = 0;
    std::int64_t high_mark = 0;
    std::int64_t send_buffer = 0;
    std::int64_t offered = 0;  ///< In the last system call.
    std::int64_t spin_count = 0;
    std::int64_t held = 0;  ///< What is really in memory.

    /// Makes room for all that the channel counts in a run, up to a position. A scale that is
    /// set so need not change while that much plays.
    void cover(const playback::Run& run, trace::Id channel, std::size_t until);

    /// The top of a scale for `bytes`. It goes up by doubling, and so seldom where the future is
    /// not known.
    [[nodiscard]] double scale_for(std::int64_t bytes) const;

    bool operator==(const Yardstick&) const = default;
};

/// As things stand at the cursors.
[[nodiscard]] Yardstick yardstick_for(std::span<const playback::Cursor> cursors, trace::Id channel);

}  // namespace highwater::layout
