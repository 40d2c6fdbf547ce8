#pragma once

#include "highwater/text/sentence.hpp"

// Internal: what can be wrong with a live connection.
namespace highwater::text::words {

constexpr Sentence<"what", "value", "least", "most"> setting_out_of_range =
    "{what} is {value}, and must be from {least} to {most}";
constexpr Words live_message = "the message size";
constexpr Words live_write_rate = "the write rate";
constexpr Words live_read_rate = "the read rate";
constexpr Words live_high_mark = "the high mark";
constexpr Words live_low_mark = "the low mark";
constexpr Words live_send_buffer = "the send buffer size";
constexpr Words connection_closed = "the connection has closed";

}  // namespace highwater::text::words
