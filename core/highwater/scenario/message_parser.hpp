#pragma once

#include "highwater/scenario/line_reader.hpp"
#include "highwater/scenario/scenario.hpp"

// Internal: the grammar of a message.
namespace highwater::scenario {

/// Reads what follows `write`, up to the kind of promise.
[[nodiscard]] Write parse_message(LineReader& line);

/// Reads a size that a count may follow, and echoes nothing.
[[nodiscard]] ByteCount parse_size(LineReader& line, const LineReader::Range& range);

}  // namespace highwater::scenario
