#pragma once

#include "highwater/text/sentence.hpp"

// Internal: the explorer's findings and stories.
namespace highwater::text::words {

// What a thread does, or waits for. Traces hold these, and cues name them: they are not translated.
inline constexpr Words asks_writable = "asks whether the channel is writable";
inline constexpr Words asks_open = "asks whether the channel is still open";
inline constexpr Words reads_count = "reads the pending count";
inline constexpr Words updates_count = "updates the pending count";
inline constexpr Words updates_word = "updates the unwritable word";
inline constexpr Words queues_task = "queues a task";
inline constexpr Words wakes_executor = "wakes the executor";
inline constexpr Words closes_channel = "closes the channel";
inline constexpr Words finds_writable = "finds the channel writable";
inline constexpr Words finds_unwritable = "finds the channel unwritable";
inline constexpr Words finds_promise_done = "finds its promise done";
inline constexpr Words waits_for_promise = "waits for a promise";
inline constexpr Sentence<"holder"> waits_for_lock = "waits for the lock, which {holder} holds";
inline constexpr Sentence<"thread"> signals_thread = "signals {thread}";
inline constexpr Words takes_lock = "takes the lock";
inline constexpr Words goes_on_unlocked = "goes on without the lock";
inline constexpr Words begins_to_wait = "begins to wait";
inline constexpr Words returns_from_wait = "returns from its wait";
inline constexpr Words waits_for_signal = "waits for a signal";
inline constexpr Words signals = "signals";
inline constexpr Words signals_nobody = "signals while nobody is waiting";
inline constexpr Words reads = "reads";
inline constexpr Words has_nothing_to_read = "has nothing to read";
inline constexpr Words looks_for_work = "looks for work";
inline constexpr Words is_asleep = "is asleep";
inline constexpr Words wakes_from_sleep = "wakes from its sleep";
inline constexpr Words sleeps = "sleeps";
inline constexpr Sentence<"action"> next_action = "next: {action}";
inline constexpr Words has_finished = "has finished";

// Findings
inline constexpr Sentence<"thread", "error"> thread_threw = "{thread} threw: {error}";
inline constexpr Sentence<"piece", "wire"> never_arrived =
    "{piece} never arrived; the socket took {wire}";
inline constexpr Sentence<"piece", "wire"> arrived_twice =
    "{piece} arrived twice; the socket took {wire}";
inline constexpr Sentence<"piece", "wire"> overtook =
    "{piece} overtook what was written before it; the socket took {wire}";
inline constexpr Sentence<"bytes"> left_flushed =
    "all is quiet, but {bytes} bytes are still pending, flushed, behind a full socket";
inline constexpr Sentence<"bytes"> left_unflushed =
    "all is quiet, but {bytes} bytes are still pending, waiting for a flush";
inline constexpr Sentence<"bytes"> left_queued =
    "all is quiet, but {bytes} bytes are still pending, in the queue of a sleeping loop";
inline constexpr Sentence<"bytes"> left_nowhere =
    "all is quiet, but {bytes} bytes are still pending, though no entry or task holds them";
inline constexpr Sentence<"thread", "deed"> thread_does = "{thread} {deed}";
inline constexpr Sentence<"waits"> only_the_clock = "{waits:; }, and only the clock can end that";
inline constexpr Sentence<"waits"> signal_was_missed =
    "{waits:; }, which came just before it began to wait and will not come again";
inline constexpr Sentence<"waits"> nobody_can_run = "{waits:; }, and no thread can run";
inline constexpr Sentence<"kind", "summary"> finding = "{kind}: {summary}.";
inline constexpr Sentence<"thread", "turns"> still_busy =
    "{thread} is still busy after {turns} turns; a thread that spins keeps the others from running";
inline constexpr Words deadlock = "Deadlock";
inline constexpr Words lost_wakeup = "Lost wake-up";
inline constexpr Words needs_timeout = "Only a timeout ends the wait";
inline constexpr Words never_ends = "Endless run";
inline constexpr Words broken_order = "Broken order";
inline constexpr Words count_not_zero = "Pending bytes left over";
inline constexpr Words failed_check = "Failed check";

// The story of a run. A deed completes "the thread ...".
inline constexpr Sentence<"message"> writes = "writes m{message}";
inline constexpr Sentence<"message"> writes_and_flushes = "writes and flushes m{message}";
inline constexpr Sentence<"thread", "deeds"> story_turn = "{thread} {deeds:, | and }.";
inline constexpr Sentence<"thread", "deeds"> story_long_turn =
    "{thread} {deeds:, | and }, with more of the same in between.";
inline constexpr Sentence<"thread"> story_empty_turn = "{thread} runs a little.";
inline constexpr Sentence<"wait"> story_blocked = "It {wait}.";
inline constexpr Sentence<"action"> story_preempted = "It is preempted just before it {action}.";
inline constexpr Sentence<"deed", "file", "line"> deed_at = "{deed} ({file}:{line})";
inline constexpr Sentence<"bytes"> sends = "sends {bytes} bytes";
inline constexpr Words finds_socket_full = "finds the socket full";
inline constexpr Words fails_to_send = "fails to send";
inline constexpr Sentence<"bytes"> reads_bytes = "reads {bytes} bytes";
inline constexpr Words makes_writable = "makes the channel writable";
inline constexpr Words makes_unwritable = "makes the channel unwritable";
inline constexpr Sentence<"message"> links = "links m{message}";
inline constexpr Words asks_for_flush = "asks for a flush";
inline constexpr Words asks_for_close = "asks for a close";
inline constexpr Words closes_socket = "closes the socket";
inline constexpr Words resets_connection = "resets the connection";
inline constexpr Words story_finished = "It has finished.";
inline constexpr Sentence<"bytes"> finds_peer_read = "finds that the peer has read {bytes} bytes";
inline constexpr Sentence<"count"> story_skipped = "The threads change places {count} times.";

// Schedules
inline constexpr Sentence<"turn", "thread", "reason"> wrong_turn =
    "the schedule gives turn {turn} to {thread}, but {reason}";
inline constexpr Sentence<"turn", "thread", "reason", "schedule"> wrong_turn_after =
    "the schedule gives turn {turn} to {thread}, but {reason} after '{schedule}'";
inline constexpr Words no_such_thread = "the program has no such thread";
inline constexpr Sentence<"wait"> it_is_blocked = "it {wait}";
inline constexpr Words run_has_ended = "the run has ended";
inline constexpr Words it_has_finished = "it has finished";
inline constexpr Sentence<"preemptions", "schedule"> schedule_is =
    "The schedule, with {preemptions:preemption|preemptions}: {schedule}";
inline constexpr Words no_turn_yet = "(no turn yet)";
inline constexpr Words nothing_goes_wrong = "Nothing goes wrong under this schedule.";
inline constexpr Words can_go_on =
    "The program can go on. Add a thread to the schedule to give it the next turn.";
inline constexpr Sentence<"part"> bad_schedule_part =
    "part {part} of the schedule is not a thread and a number of turns, such as worker:3";
inline constexpr Sentence<"most"> too_many_turns = "a schedule may have at most {most} turns";

// The programs of `highwater explore`
inline constexpr Words about_lost_wakeup =
    "A worker finds the channel unwritable, flushes, and then waits";
inline constexpr Words about_lost_wakeup_fixed =
    "It looks and waits under the lock that the signal takes";
inline constexpr Words about_lost_wakeup_big_marks = "The same worker, with marks of 8 and 16 MiB";
inline constexpr Words about_lost_wakeup_big_marks_fixed = "The same repair, with those marks";
inline constexpr Words about_wait_without_flush =
    "A worker waits for rows to drain that it never flushed";
inline constexpr Words about_wait_without_flush_fixed = "It flushes before it waits";
inline constexpr Words about_close_never_signals =
    "The channel is closed while a worker waits for it";
inline constexpr Words about_close_never_signals_fixed =
    "Closing signals too, and the worker gives up";
inline constexpr Words about_overtaking_write =
    "A worker and the loop number their writes under one lock";
inline constexpr Words about_overtaking_write_fixed = "Both number and write on the loop";
inline constexpr Words about_blocking_the_loop =
    "A task on the loop waits for the channel to drain";
inline constexpr Words about_blocking_the_loop_fixed =
    "It returns, and the writability event resumes it";
inline constexpr Sentence<"name"> no_such_race =
    R"(there is no program called "{name}"; explore, with no name, lists them)";

}  // namespace highwater::text::words
