#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "visualizer/playback/player.hpp"
#include "visualizer/playback/state_differences.hpp"

namespace highwater::playback {

/// What differs between a player's two runs, at its position.
struct Difference {
    std::size_t number = 0;  ///< Of the latest difference to have begun, from 1.
    /// What each run has just done, if that is unlike the other. Both are null between differences.
    std::array<const trace::Event*, 2> events{};
    std::vector<StateDifference> states;
    bool is_failure = false;  ///< A learner's test fails at this position.

    [[nodiscard]] bool is_under_way() const { return events[0] != nullptr || events[1] != nullptr; }
};

/// REQUIRES: the player has two runs.
[[nodiscard]] Difference difference_at(const Player& player);

/// The same where a test fails. If the states differ, the last event is beside the point.
[[nodiscard]] Difference difference_at_failure(const Player& player);

/// What the sentences call the two runs.
using RunNames = std::array<std::string, 2>;

/// By their releases if only those differ, or else by their titles, or else by their order.
[[nodiscard]] RunNames names_for(const Player& player, const std::array<std::string, 2>& titles);

/// A sentence on the events, and one on the first `most_states` differences in the states.
[[nodiscard]] std::string explain(const Difference& difference, const Player& player,
                                  const RunNames& names, std::size_t most_states);

}  // namespace highwater::playback
