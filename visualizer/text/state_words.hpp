#pragma once

#include <array>

#include "highwater/text/sentence.hpp"

// The fields of a line that sums a channel up, in a terminal.
namespace highwater::text::words::state {

constexpr Sentence<"messages"> flushed = "flushed [{messages}]";
constexpr Sentence<"messages"> unflushed = "unflushed [{messages}]";
constexpr Sentence<"count"> only_counted = "{count:message|messages}";
constexpr Sentence<"count", "messages"> counted_and_listed = "{count:,} older, {messages}";
constexpr Words list_unknown = "list unknown";
constexpr Sentence<"pending"> pending = "pending {pending}";
constexpr Sentence<"pending"> unwritable = "pending {pending} (unwritable)";
constexpr Sentence<"pending"> writability_unknown = "pending {pending} (writability unknown)";
constexpr Sentence<"bytes"> really_held = "really held {bytes:,}";
constexpr Sentence<"bytes"> held_at_least = "really held at least {bytes:,}";
constexpr Sentence<"bytes"> sent = "sent {bytes}";
constexpr Sentence<"count"> tasks = "tasks {count}";
constexpr Words auto_read_off = "auto-read off";
/// In the order of trace::WaitCause.
constexpr std::array<Sentence<"thread">, 4> waits{
    "{thread} waits for a signal", "{thread} waits for a promise", "{thread} is blocked in a sleep",
    "{thread} is blocked"};
constexpr Sentence<"thread", "holder"> waits_for_lock = "{thread} waits for {holder}'s lock";
constexpr Sentence<"channel", "text"> of_channel = "[{channel}] {text}";
constexpr Sentence<"count"> more_channels = "(and {count:more channel|more channels})";
constexpr Sentence<"sentence", "channel", "state"> holds_most =
    "{sentence} \"{channel}\" holds most:  {state}";
constexpr Sentence<"sentence", "state"> found_so = "{sentence} Its state:  {state}";

}  // namespace highwater::text::words::state
