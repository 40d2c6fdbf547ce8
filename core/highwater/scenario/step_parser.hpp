#pragma once

#include "highwater/scenario/line_reader.hpp"
#include "highwater/scenario/scenario.hpp"

// Internal: the grammar of a single step.
namespace highwater::scenario {

/// Reads a whole line that is neither a set-up line nor `repeat` or `end`.
[[nodiscard]] Step parse_step(LineReader& line);

/// Reads `LOW HIGH`.
[[nodiscard]] WaterMarks parse_water_marks(LineReader& line);

}  // namespace highwater::scenario
