#pragma once

#include "highwater/text/sentence.hpp"

// Internal: what can be wrong with a live connection.
namespace highwater::text::words {

inline constexpr Sentence<"what", "value", "least", "most"> setting_out_of_range =
    "{what} is {value}, and must be from {least} to {most}";
inline constexpr Words live_message = "the message size";
inline constexpr Words live_write_rate = "the write rate";
inline constexpr Words live_read_rate = "the read rate";
inline constexpr Words live_high_mark = "the high mark";
inline constexpr Words live_low_mark = "the low mark";
inline constexpr Words live_send_buffer = "the send buffer size";
inline constexpr Words connection_closed = "the connection has closed";

}  // namespace highwater::text::words
