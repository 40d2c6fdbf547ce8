#pragma once

#include <array>

#include "highwater/text/sentence.hpp"

// The labels of the parts that a page chooses among. stage_words.hpp has those of the write path.
namespace highwater::text::words {

constexpr Words show_everything = "Show everything";
constexpr Words show_less = "Show less";
constexpr Words parts_menu = "Parts";
constexpr Words parts_hint = "Choose what the stage shows";
constexpr Sentence<"part"> add_part = "Show: {part}";
constexpr Sentence<"part"> remove_part = "Hide: {part}";
constexpr Words click_to_show_channel = "Click to show this channel.";

constexpr Words none = "none";
constexpr Words empty = "empty";
constexpr Words yes = "yes";
constexpr Words no = "no";
constexpr Sentence<"amount"> at_least = "≥ {amount}";
constexpr Sentence<"count", "what"> count_of = "{count:,} {what}";
constexpr Sentence<"first", "last"> from_to = "m{first}–m{last}";

// What a thread is doing. The lists are in the order of trace::WaitCause.
constexpr std::array<Words, 4> waits_for{"waits for a signal", "waits for a promise",
                                         "is stuck in sleep()", "is blocked"};
constexpr std::array<Words, 4> waits_in_short{"waits", "waits", "in sleep()", "blocked"};
constexpr std::array<Words, 4> wait_details{"for a signal", "for a promise", "does nothing else",
                                            ""};
constexpr Words waits_for_the_lock = "waits for the lock";
constexpr Words blocked = "blocked";
constexpr Words finished = "finished";
constexpr Words can_run = "can run";
constexpr Words elsewhere = "outside Netty";
constexpr Words elsewhere_in_short = "outside";
constexpr Sentence<"task"> with_flush = "{task} + flush";
constexpr Sentence<"tasks", "writes"> queue_with_writes =
    "task queue: {tasks}, of which {writes:write|writes}";
constexpr Words sign_bit_set = "sign bit: flush";
constexpr Sentence<"count", "delay"> timers_due = "{count:timer|timers}, in {delay}";
constexpr Sentence<"delay"> timer_due = "timer in {delay}";

// The pipeline
constexpr Sentence<"message"> path_of = "the path of {message}";
constexpr Words starts_here = "starts here";
constexpr Words has_it = "has it";
constexpr Words passes_on = "passes it on";
constexpr Sentence<"size"> encodes = "encodes to {size} B";
constexpr Words copies = "heap: copies it";
constexpr Words to_the_list = "queues it";
constexpr Words fails_it = "fails it";
constexpr Words ends_it = "ends it";
constexpr Sentence<"count"> flushes_got = "got {count:flush|flushes}";
constexpr Sentence<"count"> holds_messages = "holds {count}";

// The two buffers, and the list
constexpr Words buffer_part = "OUTBOUND BUFFER";
constexpr Words in_your_process = "in your process";
constexpr Words writes_fail = "closed: every write fails";
constexpr Sentence<"count"> entries = "{count:entry|entries}";
constexpr Sentence<"count", "size"> entries_waiting = "{count:entry|entries}, {size:,} B to send";
constexpr Sentence<"count"> unlisted_entries =
    "{count:entry is|entries are} not recorded one by one.";
constexpr Words list_unknown = "What else the list holds is unknown.";
constexpr Words list_in_part = "known only in part";
constexpr Sentence<"size"> counts = "counts {size}";
constexpr Words send_buffer_part = "SEND BUFFER";
constexpr Sentence<"level"> in_the_kernel = "in the kernel: {level}";
constexpr Sentence<"size"> full_with = "full, {size:,} B";
constexpr Sentence<"size"> peer_has_read = "the peer has read {size:,} B";
constexpr Sentence<"size", "delay"> peer_read_lately =
    "the peer has read {size:,} B, last {delay} ago";
constexpr Words op_write_unknown = "OP_WRITE unknown";
constexpr Sentence<"size"> buffer_of_reader = "reader's buffer: {size:,}";
constexpr Sentence<"size"> buffer_of_reader_in_short = "reader: {size}";

// The gauge, and where the bytes are
constexpr Words handlers = "handlers";
constexpr Words marks = "marks";
constexpr Words high_mark_name = "high mark";
constexpr Sentence<"mark", "size"> mark_at = "{mark} {size:,}";
constexpr Sentence<"word"> unwritable_word = "the word is {word}";
constexpr Sentence<"counts"> counts_so_far = "so far: {counts}";
constexpr Words marks_bit_set = "bit 0, marks: set";
constexpr Words marks_bit_clear = "bit 0, marks: clear";
constexpr Sentence<"bit"> user_bit_set = "user bit {bit}: set";
constexpr Sentence<"count"> user_bits_set = "{count} user bits set";
constexpr Words no_user_bit = "user bits: none";
constexpr Words bytes_part = "WHERE THE BYTES ARE";
constexpr Sentence<"count"> messages = "{count:message|messages}";
constexpr Words unknown_size = "? B";
constexpr Words all_sent = "all sent";
constexpr Words netty_counts = "Netty counts";
constexpr Words really_held = "really held";
constexpr Words waits_on_disk = "waits on disk";
constexpr Sentence<"count"> in_open_files = "in {count:file|files}, and not in memory";
constexpr Sentence<"count"> files = "{count:file|files}";
constexpr Sentence<"words"> points_left = "← {words}";
constexpr Words data_alone = "the messages' own bytes, without the objects that carry them";
constexpr Sentence<"size"> uncounted = "{size:,} B that Netty does not count";
constexpr Sentence<"size"> uncounted_in_short = "{size} B uncounted";

// The program
constexpr Words program_part = "IN THE PROGRAM";
constexpr Words no_notes = "The program has noted nothing so far.";

// Channels
constexpr Words channels_part = "CHANNELS";
constexpr Sentence<"number"> channel_number = "channel {number}";
constexpr Words reading = "reading";
constexpr Words listening = "listening";
constexpr Words only_accepts = "It accepts connections, and never writes.";
constexpr Words never_writes = "It never writes.";
constexpr Words not_read = "not being read";
constexpr Words gets_the_event = "gets the writability event";
constexpr Words reading_paused = "reading paused";
constexpr Words receive_buffer = "receive buffer";
constexpr Words incoming = "in";
constexpr Words outgoing = "out";
constexpr Words pending_name = "pending";
constexpr Sentence<"count"> pending_in = "pending, {count:entry|entries}";
constexpr Words peer_holds_back = "The peer has not sent the rest:";
constexpr Words peer_holds_back_in_short = "still with the peer";
constexpr Sentence<"name"> quoted_name = "“{name}”";
constexpr Words left_one = "the left";
constexpr Words right_one = "the right";
constexpr Sentence<"to", "from"> so_paused = "{to} is unwritable, so {from} has auto-read off";
constexpr Sentence<"to", "from"> still_reading = "{to} is unwritable, but {from} is still read";
constexpr Sentence<"to", "from"> still_paused = "{to} is writable, but {from} has auto-read off";
constexpr Sentence<"count"> channels_count = "{count:channel|channels}";
constexpr Sentence<"all", "count"> of_which_unwritable = "{all}, {count:,} unwritable";
constexpr Sentence<"all", "count"> of_which_unknown = "{all}, {count:,} of unknown writability";
constexpr Sentence<"count", "size"> more_channels =
    "{count:,} more, none known to hold over {size:,} B";

// The pool
constexpr Words pool_part = "POOL";
constexpr Sentence<"thread"> of_thread = "of {thread}";
constexpr Sentence<"made", "reused"> made_and_reused = "{made:,} made, {reused:reuse|reuses}";
constexpr Words in_use = "in use";
constexpr Words spare = "spare";
constexpr Words return_queue = "return queue";
constexpr Words pool_stack = "stack";
constexpr Words pool_batch = "batch";
constexpr Words from_others = "from other threads";
constexpr Words from_the_owner = "from the owner";
constexpr Words not_admitted = "not kept";
constexpr Sentence<"count"> reused_times = "reused {count:time|times}";
constexpr Words thread_has_none = "none on this thread";
constexpr Words ratio_filter = "ratio filter";
constexpr Words filter_of_new_objects = "ratio filter, as objects are made";
constexpr Words filter_before_queue = "ratio filter before the return queue";
constexpr Words filter_before_stack = "ratio filter before the stack";
constexpr Sentence<"kept", "judged"> kept_of = "admitted {kept:,} of {judged:,}";
constexpr Words nothing_judged = "none judged";

// System calls, and promises
constexpr Words wire_part = "SYSTEM CALLS";
constexpr Words no_call_yet = "No system call has been made.";
constexpr Words no_call_recorded = "No system call is recorded.";
constexpr Sentence<"count", "size"> calls_took = "{count:call|calls}, {size:,} B sent";
constexpr Words earlier = "earlier";
constexpr Words a_call = "call";
constexpr Words call_error = "error";
constexpr Words socket_full = "socket full";
constexpr Words full = "full";
constexpr Sentence<"taken", "offered"> taken_of = "{taken:,} of {offered:,} B";
constexpr Sentence<"slices"> offered = "{slices} offered";
constexpr Words promises_part = "PROMISES";
constexpr Words no_write_yet = "Nothing has been written.";
constexpr Words no_write_recorded = "No write is recorded.";
constexpr Sentence<"ok", "failed", "open"> promise_totals =
    "{ok:,} succeeded, {failed:,} failed, {open:,} not done";
constexpr Words succeeded = "succeeded";
constexpr Sentence<"cause"> failed_as = "failed: {cause}";
constexpr Sentence<"size"> never_sent = "{size:,} B never sent";
constexpr Words message_released = "message released";
constexpr Words released = "released";
constexpr Words not_done = "not done";
constexpr Words void_promise_used = "no outcome";
constexpr Sentence<"names", "count"> names_and_count = "{count:write|writes}, {names}";
constexpr Sentence<"count"> writes = "{count:write|writes}";

// Lanes
constexpr Words lanes_part = "THREADS, IN ORDER OF TIME";
constexpr Sentence<"count"> left_out = "{count:card|cards} left out";
constexpr Words earlier_left_out = "earlier ones left out";
constexpr Sentence<"state", "count"> with_queued = "{state}, {count:,} queued";
constexpr Sentence<"message"> writes_message = "write {message}";
constexpr Words and_flushes = "and flush";
constexpr Words as_a_task = "as a task";
constexpr Words at_once = "to the list";
constexpr Words in_the_event = "inside the event";
constexpr Words flushes = "flush";
constexpr Words task_and_wake_up = "task, wakes loop";
constexpr Words queues = "queues";
constexpr Words a_task = "a task";
constexpr Words calls_close = "close";
constexpr Sentence<"message"> links_message = "links {message}";
constexpr Words sends = "sends";
constexpr Sentence<"message"> sends_message = "sends {message}";
constexpr Sentence<"size"> has_read = "has read {size:,} B";
constexpr Words reads = "reads";
constexpr Words resets = "resets";
constexpr Words closes = "closes";
constexpr Words the_socket = "the socket";
constexpr Words now_unwritable = "unwritable";
constexpr Words writable_again = "writable again";
constexpr Words task_charged = "task charged";
constexpr Words task_refunded = "task refunded";
constexpr Words entry_charged = "entry charged";
constexpr Words entry_refunded = "entry refunded";
constexpr Words user_bit_changed = "user bit";
constexpr Words inline_event = "inline event";
constexpr Words posted_event = "posted event";
constexpr Words finds_unwritable = "sees unwritable";
constexpr Words finds_writable = "sees writable";
constexpr Words is_it_writable = "writable?";
constexpr Words for_a_signal_gone = "for a signal that has gone";
constexpr Words too_late = "too late";
constexpr Words signals_name = "signal";
constexpr Words nobody_waits = "nobody waits";
constexpr Sentence<"thread"> wakes_thread = "wakes {thread}";
constexpr Words wakes = "wakes";
constexpr Words holds_the_lock = "holds the lock";
constexpr Words lock = "lock";
constexpr Words takes_lock = "locks";
constexpr Words wants_the_lock = "wants the lock";
constexpr Words no_beats = "Nothing has happened yet.";
constexpr Words check_to_wait = "between the check and the wait";
constexpr Words since_the_check = "after the check, and not yet waiting";
constexpr Words check_to_wait_locked = "the lock is held from the check to the wait";

}  // namespace highwater::text::words
