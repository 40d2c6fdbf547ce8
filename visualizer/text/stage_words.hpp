#pragma once

#include <array>

#include "highwater/text/sentence.hpp"

// The labels on the stage.
namespace highwater::text::words {

constexpr Words unknown = "unknown";
/// In the order of trace::Place.
constexpr std::array<Words, 5> places{"tasks", "inside handlers", "unflushed", "flushed", "kernel"};

constexpr Words threads = "THREADS";
constexpr Words running = "running";
constexpr Sentence<"task"> running_task = "runs {task}";
constexpr Words asleep = "asleep";
constexpr Words awake = "awake";
constexpr Words woken = "woken";
constexpr Words wake_up = "wake-up";
constexpr Words no_thread = "no worker";
constexpr Sentence<"count"> more = "+{count}";
constexpr Sentence<"count"> queued = "{count} queued";
constexpr Sentence<"count"> task_queue = "task queue: {count}";
constexpr Sentence<"count", "thread"> queued_on = "{count} queued on {thread}";
constexpr Sentence<"count"> queued_elsewhere = "{count} queued on other threads";
constexpr Sentence<"count"> queued_elsewhere_in_short = "{count} elsewhere";
constexpr Sentence<"count"> other_threads = "{count:,} more threads";
constexpr Sentence<"thread"> is_running = "{thread} is running.";
constexpr Words lazy = "lazy";

constexpr Sentence<"type", "thread"> pool_of = "{type} objects of {thread}";
constexpr Words no_pools = "No pooled object has been needed yet.";
constexpr Words dropped = "dropped";

constexpr Words pipeline = "PIPELINE";
constexpr Words skipped = "skipped";
constexpr Words event = "event";
constexpr Sentence<"executor"> on_executor = "on {executor}";
constexpr Words no_handlers = "no handlers";

constexpr Words outbound_buffer = "CHANNEL OUTBOUND BUFFER";
constexpr std::array<Words, 3> pointer_names{"flushed_entry", "unflushed_entry", "tail_entry"};
constexpr std::array<Words, 3> standings{"flushed", "unflushed", "unlinked"};
constexpr Sentence<"count"> these_and_more = "at least {count:,}";
constexpr std::array<Words, 3> standing_remarks{"waiting for the socket", "waiting for flush()",
                                                "not in the list"};
constexpr Words not_yet_sent = "more to send";
constexpr Words about_to_leave = "about to leave";
constexpr Words oldest_first = "the oldest entry is on the left, and leaves first";
constexpr Words null = "null";
constexpr Words dangling = "dangling";
constexpr Words freed = "freed";
constexpr Sentence<"entry", "next"> cycle = "cycle: {entry} leads back to {next}";
constexpr Words empty_list = "The list is empty.";
constexpr Words detached_list = "The buffer is detached: every write fails.";
constexpr Words cancelled = "cancelled";
constexpr Sentence<"size"> size = "{size} B";
constexpr Sentence<"size"> file_size = "file, {size:,} B";
constexpr Sentence<"left", "size"> left_of = "{left:,} of {size:,} left";
constexpr Sentence<"left"> left = "{left} left";
constexpr Words sent = "all sent";
constexpr Words folded = "more";
constexpr Sentence<"count"> slices = "{count:slice|slices}";
constexpr Sentence<"count"> gathered = "{count:slice|slices} in one call";
constexpr Words promises = "promises";

constexpr Words socket = "SOCKET";
constexpr Words last_do_write = "last doWrite";
constexpr Sentence<"used", "count"> spins = "{used} of {count} spins";
constexpr Words last_call = "last call";
constexpr Words no_call = "none yet";
constexpr Sentence<"what", "offered", "taken"> call =
    "{what}, offered {offered:,}, taken {taken:,}";
constexpr Sentence<"taken", "offered"> call_in_short = "took {taken} of {offered}";
constexpr Sentence<"what", "offered"> call_failed = "{what}, offered {offered}: I/O error";
constexpr Words file_call = "sendfile";
constexpr Sentence<"limit"> gather_limit = "gather limit {limit:,}";
constexpr Sentence<"old", "limit"> gather_limit_changed = "gather limit {old:,} → {limit:,}";
constexpr Words send_buffer = "send buffer";
constexpr Sentence<"held", "capacity"> held = "{held:,} of {capacity:,} held";
constexpr Words peer = "peer";
constexpr Words op_write = "OP_WRITE";
constexpr Words shut = "shut";
constexpr Words op_write_set = "OP_WRITE set";
constexpr Words op_write_clear = "OP_WRITE clear";
constexpr Words closed = "closed";
constexpr Words reset = "peer reset";
constexpr Words shut_down = "output shut";

constexpr Words pending = "PENDING";
constexpr Words writable = "writable";
constexpr Words unwritable = "unwritable";
constexpr Words detached = "detached";
constexpr Words tasks = "tasks";
constexpr Words high = "high";
constexpr Words low = "low";
constexpr Words unwritable_bits = "unwritable bits";

}  // namespace highwater::text::words
