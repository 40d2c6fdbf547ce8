#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "visualizer/playback/cursor.hpp"
#include "visualizer/text/difference_words.hpp"

namespace highwater::playback {

/// One way in which the states of two runs differ.
struct StateDifference {
    text::Trait trait{};
    std::string of;  ///< By name, since each run has its own ids. Empty for the channel itself.
    std::array<text::TraitReading, 2> readings;
    /// What each run calls that: an entry's id, a thread's name, a pointer's index.
    std::array<std::int64_t, 2> ids{};
    trace::Id channel = 0;  ///< Zero for a thread or a pool.
};

/// In one channel, in the threads and pools, and in outline in the other channels if there are few;
/// in the order of Trait. What either run does not know is no difference. Of a long list or queue,
/// only the length and the ends are compared.
[[nodiscard]] std::vector<StateDifference> compare_states(const Cursor& left, const Cursor& right,
                                                          trace::Id channel);

}  // namespace highwater::playback
