#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace highwater::playback {

/// The text that a run was made from, where that is not built into the program: a scenario, or a
/// learner's answer.
struct Listing {
    std::string file;  ///< As the trace's sites spell it.
    std::string text;
    /// Only of a scenario: the line of each step, in the order played.
    std::optional<std::vector<std::size_t>> step_lines;
};

}  // namespace highwater::playback
