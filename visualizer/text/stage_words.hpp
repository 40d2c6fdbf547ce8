#pragma once

#include <array>

#include "highwater/text/sentence.hpp"

// The labels on the stage.
namespace highwater::text::words {

inline constexpr Words threads = "THREADS";
inline constexpr Words idle = "idle";
inline constexpr Words running = "running";
inline constexpr Sentence<"task"> running_task = "runs {task}";
inline constexpr Words asleep = "asleep";
inline constexpr Words awake = "awake";
inline constexpr Words woken = "woken";
inline constexpr Words wake_up = "wake-up";
inline constexpr Words no_thread = "no other";
inline constexpr Sentence<"count"> more = "+{count}";
inline constexpr Sentence<"count"> queued = "{count} queued";
inline constexpr Sentence<"count"> task_queue = "task queue: {count:,}";
inline constexpr Sentence<"count", "thread"> queued_on = "{count} queued on {thread}";
inline constexpr Sentence<"count"> queued_elsewhere = "{count} queued on other threads";
inline constexpr Sentence<"count"> queued_elsewhere_in_short = "{count} elsewhere";
inline constexpr Sentence<"count"> other_threads = "{count:,} more threads";
inline constexpr Sentence<"thread"> is_running = "{thread} is running.";
inline constexpr Words lazy = "lazy";
inline constexpr Sentence<"type"> pool = "{type} pool";
inline constexpr Sentence<"type", "thread"> pool_of = "{type} pool of {thread}";
inline constexpr Sentence<"free", "made"> pool_counts = "{free} free, {made} made";
inline constexpr Sentence<"free", "made", "dropped"> pool_counts_with_drops =
    "{free} free, {made} made, {dropped} dropped";
inline constexpr Sentence<"free"> pool_free = "{free} free";
inline constexpr Words no_pools = "No pooled object has been needed yet.";
inline constexpr Words reused = "reused";
inline constexpr Words allocated = "new";
inline constexpr Words returned = "returned";
inline constexpr Words dropped = "dropped";

inline constexpr Words pipeline = "PIPELINE";
inline constexpr Words skipped = "skipped";
inline constexpr Words event = "event";
inline constexpr Sentence<"executor"> on_executor = "on {executor}";
inline constexpr Words no_handlers = "no handlers";

inline constexpr Words outbound_buffer = "CHANNEL OUTBOUND BUFFER";
inline constexpr std::array<Words, 3> pointer_names{"flushed_entry", "unflushed_entry",
                                                    "tail_entry"};
inline constexpr std::array<Words, 3> standings{"flushed", "unflushed", "unlinked"};
inline constexpr std::array<Words, 3> standing_remarks{"waiting for the socket",
                                                       "waiting for flush()", "not in the list"};
inline constexpr Words null = "null";
inline constexpr Words dangling = "dangling";
inline constexpr Words freed = "freed";
inline constexpr Sentence<"entry", "next"> cycle = "cycle: {entry} leads back to {next}";
inline constexpr Words empty_list = "The list is empty.";
inline constexpr Words detached_list = "The buffer is detached: every write fails.";
inline constexpr Words cancelled = "cancelled";
inline constexpr Sentence<"size"> size = "{size} B";
inline constexpr Sentence<"size"> file_size = "file, {size:,} B";
inline constexpr Sentence<"left", "size"> left_of = "{left:,} of {size:,} left";
inline constexpr Sentence<"left"> left = "{left} left";
inline constexpr Words sent = "all sent";
inline constexpr Words folded = "more";
inline constexpr Sentence<"count"> slices = "{count:slice|slices}";
inline constexpr Sentence<"count"> gathered = "{count:slice|slices} in one call";
inline constexpr Words promises = "promises";

inline constexpr Words socket = "SOCKET";
inline constexpr Words last_do_write = "last doWrite";
inline constexpr Sentence<"used", "count"> spins = "{used} of {count} spins";
inline constexpr Words last_call = "last call";
inline constexpr Words no_call = "none yet";
inline constexpr Sentence<"what", "offered", "taken"> call =
    "{what}, offered {offered:,}, taken {taken:,}";
inline constexpr Sentence<"taken", "offered"> call_in_short = "took {taken} of {offered}";
inline constexpr Sentence<"what", "offered"> call_failed = "{what}, offered {offered}: I/O error";
inline constexpr Words file_call = "sendfile";
inline constexpr Sentence<"limit"> gather_limit = "gather limit {limit:,}";
inline constexpr Words send_buffer = "send buffer";
inline constexpr Sentence<"held", "capacity"> held = "{held:,} of {capacity:,} held";
inline constexpr Words peer = "peer";
inline constexpr Words op_write_set = "OP_WRITE set";
inline constexpr Words op_write_clear = "OP_WRITE clear";
inline constexpr Words closed = "closed";
inline constexpr Words reset = "reset";
inline constexpr Words shut_down = "output shut";

inline constexpr Words pending = "PENDING";
inline constexpr Words writable = "writable";
inline constexpr Words unwritable = "unwritable";
inline constexpr Words detached = "detached";
inline constexpr Words tasks = "tasks";
inline constexpr Words high = "high";
inline constexpr Words low = "low";
inline constexpr Words unwritable_bits = "unwritable bits";

}  // namespace highwater::text::words
