#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "highwater/scenario/line_reader.hpp"
#include "highwater/scenario/scenario.hpp"

// Internal: the grammar of what a thread or an `on` line does.
namespace highwater::scenario {

[[nodiscard]] LineReader::Choices verbs();
/// Empty if `word` has none, or is no verb.
[[nodiscard]] std::string_view other_spellings_of_verb(std::string_view word);

/// Whose line it is. Not all may use every verb.
enum class Actor : std::uint8_t { loop, executor, application, reaction };

/// Reads the rest of the line.
[[nodiscard]] Action parse_action(LineReader& line, Actor actor);

/// Reads `cN` or `all` if it is there.
[[nodiscard]] int parse_channel(LineReader& line);

/// Reads `on` or `off`.
[[nodiscard]] bool parse_switch(LineReader& line);

/// Reads `word`, which comes next, and its number if it has one.
[[nodiscard]] std::string parse_thread_name(LineReader& line, std::string_view word);

/// Reads `xN` if it is there, and echoes nothing.
[[nodiscard]] std::optional<std::int64_t> parse_times(LineReader& line);

/// Reads `mK`, and echoes nothing.
[[nodiscard]] std::int64_t parse_message_name(LineReader& line);

/// Reads `LOW HIGH`.
[[nodiscard]] WaterMarks parse_water_marks(LineReader& line);

}  // namespace highwater::scenario
