#pragma once

#include "highwater/text/sentence.hpp"

// Internal: the explorer's findings and stories.
namespace highwater::text::words {

// What a thread does, or waits for. Traces hold these, and cues name them: they are not translated.
constexpr Words asks_writable = "asks whether the channel is writable";
constexpr Words asks_open = "asks whether the channel is still open";
constexpr Words reads_count = "reads the pending count";
constexpr Words updates_count = "updates the pending count";
constexpr Words updates_word = "updates the unwritable word";
constexpr Words queues_task = "queues a task";
constexpr Words wakes_executor = "wakes the executor";
constexpr Words closes_channel = "closes the channel";
constexpr Words finds_writable = "finds the channel writable";
constexpr Words finds_unwritable = "finds the channel unwritable";
constexpr Words finds_promise_done = "finds its promise done";
constexpr Words waits_for_promise = "waits for a promise";
constexpr Sentence<"holder"> waits_for_lock = "waits for the lock, which {holder} holds";
constexpr Sentence<"thread"> signals_thread = "signals {thread}";
constexpr Words takes_lock = "takes the lock";
constexpr Words goes_on_unlocked = "goes on without the lock";
constexpr Words begins_to_wait = "begins to wait";
constexpr Words returns_from_wait = "returns from its wait";
constexpr Words waits_for_signal = "waits for a signal";
constexpr Words signals = "signals";
constexpr Words signals_nobody = "signals while nobody is waiting";
constexpr Words reads = "reads";
constexpr Words has_nothing_to_read = "has nothing to read";
constexpr Words looks_for_work = "looks for work";
constexpr Words is_asleep = "is asleep";
constexpr Words wakes_from_sleep = "wakes from its sleep";
constexpr Words sleeps = "sleeps";
constexpr Sentence<"action"> next_action = "next: {action}";
constexpr Words has_finished = "has finished";

// Findings
constexpr Sentence<"thread", "error"> thread_threw = "{thread} threw: {error}";
constexpr Sentence<"piece", "wire"> never_arrived = "{piece} never arrived; the socket took {wire}";
constexpr Sentence<"piece", "wire"> arrived_twice = "{piece} arrived twice; the socket took {wire}";
constexpr Sentence<"piece", "wire"> overtook =
    "{piece} overtook what was written before it; the socket took {wire}";
constexpr Sentence<"bytes"> left_flushed =
    "all is quiet, but {bytes} bytes are still pending, flushed, behind a full socket";
constexpr Sentence<"bytes"> left_unflushed =
    "all is quiet, but {bytes} bytes are still pending, waiting for a flush";
constexpr Sentence<"bytes"> left_queued =
    "all is quiet, but {bytes} bytes are still pending, in the queue of a sleeping loop";
constexpr Sentence<"bytes"> left_nowhere =
    "all is quiet, but {bytes} bytes are still pending, though no entry or task holds them";
constexpr Sentence<"thread", "deed"> thread_does = "{thread} {deed}";
constexpr Sentence<"waits"> only_the_clock = "{waits:; }, and only the clock can end that";
constexpr Sentence<"waits"> signal_was_missed =
    "{waits:; }, which came just before it began to wait and will not come again";
constexpr Sentence<"waits"> nobody_can_run = "{waits:; }, and no thread can run";
constexpr Sentence<"kind", "summary"> finding = "{kind}: {summary}.";
constexpr Sentence<"thread", "turns"> still_busy =
    "{thread} is still busy after {turns} turns; a thread that spins keeps the others from running";
constexpr Words deadlock = "Deadlock";
constexpr Words lost_wakeup = "Lost wake-up";
constexpr Words needs_timeout = "Only a timeout ends the wait";
constexpr Words never_ends = "Endless run";
constexpr Words broken_order = "Broken order";
constexpr Words count_not_zero = "Pending bytes left over";
constexpr Words failed_check = "Failed check";

// The story of a run. A deed completes "the thread ...".
constexpr Sentence<"message"> writes = "writes m{message}";
constexpr Sentence<"message"> writes_and_flushes = "writes and flushes m{message}";
constexpr Sentence<"thread", "deeds"> story_turn = "{thread} {deeds:, | and }.";
constexpr Sentence<"thread", "deeds"> story_long_turn =
    "{thread} {deeds:, | and }, with more of the same in between.";
constexpr Sentence<"thread"> story_empty_turn = "{thread} runs a little.";
constexpr Sentence<"wait"> story_blocked = "It {wait}.";
constexpr Sentence<"action"> story_preempted = "It is preempted just before it {action}.";
constexpr Sentence<"deed", "file", "line"> deed_at = "{deed} ({file}:{line})";
constexpr Sentence<"bytes"> sends = "sends {bytes} bytes";
constexpr Words finds_socket_full = "finds the socket full";
constexpr Words fails_to_send = "fails to send";
constexpr Sentence<"bytes"> reads_bytes = "reads {bytes} bytes";
constexpr Words makes_writable = "makes the channel writable";
constexpr Words makes_unwritable = "makes the channel unwritable";
constexpr Sentence<"message"> links = "links m{message}";
constexpr Words asks_for_flush = "asks for a flush";
constexpr Words asks_for_close = "asks for a close";
constexpr Words closes_socket = "closes the socket";
constexpr Words resets_connection = "resets the connection";
constexpr Words story_finished = "It has finished.";
constexpr Sentence<"bytes"> finds_peer_read = "finds that the peer has read {bytes} bytes";
constexpr Sentence<"count"> story_skipped = "The threads change places {count} times.";

// Schedules
constexpr Sentence<"turn", "thread", "reason"> wrong_turn =
    "the schedule gives turn {turn} to {thread}, but {reason}";
constexpr Sentence<"turn", "thread", "reason", "schedule"> wrong_turn_after =
    "the schedule gives turn {turn} to {thread}, but {reason} after '{schedule}'";
constexpr Words no_such_thread = "the program has no such thread";
constexpr Sentence<"wait"> it_is_blocked = "it {wait}";
constexpr Words run_has_ended = "the run has ended";
constexpr Words it_has_finished = "it has finished";
constexpr Sentence<"preemptions", "schedule"> schedule_is =
    "The schedule, with {preemptions:preemption|preemptions}: {schedule}";
constexpr Words no_turn_yet = "(no turn yet)";
constexpr Words nothing_goes_wrong = "Nothing goes wrong under this schedule.";
constexpr Words can_go_on =
    "The program can go on. Add a thread to the schedule to give it the next turn.";
constexpr Sentence<"part"> bad_schedule_part =
    "part {part} of the schedule is not a thread and a number of turns, such as worker:3";
constexpr Sentence<"most"> too_many_turns = "a schedule may have at most {most} turns";

// The programs of `highwater explore`
constexpr Words about_lost_wakeup =
    "A worker finds the channel unwritable, flushes, and then waits";
constexpr Words about_lost_wakeup_fixed = "It looks and waits under the lock that the signal takes";
constexpr Words about_lost_wakeup_big_marks = "The same worker, with marks of 8 and 16 MiB";
constexpr Words about_lost_wakeup_big_marks_fixed = "The same repair, with those marks";
constexpr Words about_wait_without_flush = "A worker waits for rows to drain that it never flushed";
constexpr Words about_wait_without_flush_fixed = "It flushes before it waits";
constexpr Words about_close_never_signals = "The channel is closed while a worker waits for it";
constexpr Words about_close_never_signals_fixed = "Closing signals too, and the worker gives up";
constexpr Words about_overtaking_write = "A worker and the loop number their writes under one lock";
constexpr Words about_overtaking_write_fixed = "Both number and write on the loop";
constexpr Words about_blocking_the_loop = "A task on the loop waits for the channel to drain";
constexpr Words about_blocking_the_loop_fixed = "It returns, and the writability event resumes it";
constexpr Words about_stuck_unwritable = "The loop drains between a write's count and its bit";
constexpr Words about_stuck_unwritable_fixed = "A flush wakes the loop, which clears the late bit";
constexpr Sentence<"name"> no_such_race =
    R"(there is no program called "{name}"; explore, with no name, lists them)";

}  // namespace highwater::text::words
