#pragma once

#include <cstdint>
#include <optional>

#include "highwater/scenario/line_reader.hpp"
#include "highwater/scenario/scenario.hpp"

// Internal: the grammar of what a thread or an `on` line does.
namespace highwater::scenario {

[[nodiscard]] LineReader::Choices verbs();
/// Empty if `word` has none, or is no verb.
[[nodiscard]] std::string_view other_spellings_of_verb(std::string_view word);

/// Reads the rest of the line.
[[nodiscard]] Action parse_action(LineReader& line, bool is_loop_step);

/// Reads `xN` if it is there, and echoes nothing.
[[nodiscard]] std::optional<std::int64_t> parse_times(LineReader& line);

/// Reads `mK`, and echoes nothing.
[[nodiscard]] std::int64_t parse_message_name(LineReader& line);

/// Reads `LOW HIGH`.
[[nodiscard]] WaterMarks parse_water_marks(LineReader& line);

}  // namespace highwater::scenario
