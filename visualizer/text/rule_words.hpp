#pragma once

#include "highwater/text/sentence.hpp"

// What each rule of the diagnosis says: a title, the cause in its several forms, and the repair.
namespace highwater::text::words::rule {

struct Advice {
    Words title;
    Words repair;
};

// Bytes pile up

constexpr Advice ignores_backpressure{
    "Something writes without asking",
    "Ask isWritable() before each write, stop when it says no, and go on from "
    "channelWritabilityChanged. What cannot wait must be dropped, or its peer closed."};
constexpr Sentence<"writes", "pending", "high"> went_on_writing =
    "The channel was unwritable, and {writes:more message was|more messages were} written all the "
    "same: pending reached {pending}, against a high mark of {high}.";
constexpr Sentence<"messages", "pending", "high"> found_overfull =
    "{messages:message waits|messages wait} in one channel, so its writer does not stop when it is "
    "unwritable: pending is {pending}, against a high mark of {high}.";
constexpr Sentence<"messages", "pending", "high"> found_in_a_burst =
    "One sample found {messages:message|messages} waiting, and pending at {pending}, against a "
    "high "
    "mark of {high}. This peer took each such burst at once; a slow one would not.";

constexpr Advice reads_while_blocked{
    "Reading goes on while the output is full",
    "When the channel that you write to turns unwritable, call config().setAutoRead(false) on the "
    "one that you read from. Turn it on again from channelWritabilityChanged."};
constexpr Sentence<"rounds", "added"> replies_pile_up =
    "The channel was unwritable, yet it went on reading and replying: {rounds:round|rounds} of "
    "reads added {added}.";
constexpr Sentence<"source", "rounds", "added"> relay_piles_up =
    "The channel was unwritable, yet what {source} read was still written to it: "
    "{rounds:round|rounds} of reads added {added}.";

constexpr Advice blind_estimate{
    "The counter cannot weigh these messages",
    "Give the channel a MessageSizeEstimator that knows your objects, or encode them before you "
    "write, or count the bytes in flight yourself and give them back in a listener."};
constexpr Sentence<"messages", "weight", "estimate"> objects_outweigh =
    "{messages:object|objects} from another thread waited in the task queue and weighed {weight}, "
    "but Netty estimated {estimate}, so isWritable() gave no warning in time.";

constexpr Advice hidden_queue{
    "Bytes wait where the water marks do not count them",
    "Ask isWritable() before each write, but do not rely on it alone. Limit what is in flight "
    "yourself: write the next message once an earlier one is done."};
constexpr Advice hidden_in_field{
    hidden_queue.title,
    "isWritable() does not count what waits in a handler's own field, so a handler can obey it and "
    "still grow. Pause whatever fills that field while the channel is unwritable, and resume it "
    "from channelWritabilityChanged. If that source cannot be paused, or the field fills while the "
    "channel is writable, give the field a limit."};
constexpr Advice hidden_in_stream{
    hidden_queue.title,
    "HTTP/2's flow controller keeps these bytes until the peer opens its window, so the connection "
    "may stay writable. Ask the stream's own channel isWritable() before each write, and go on "
    "from its channelWritabilityChanged. Under gRPC, ask isReady(), and go on from the on-ready "
    "handler."};
constexpr Advice hidden_files{
    "Files wait where the water marks do not count them",
    "A file region takes no memory, but it keeps a file open, and isWritable() will not stop you "
    "from queueing more. Write the next once an earlier one is done."};
constexpr Advice handlers_limit{
    "A handler holds bytes back, up to a limit of its own",
    "If that is more than each channel can afford, lower the handler's limit: a traffic shaper has "
    "setMaxWriteSize and setMaxWriteDelay."};
constexpr Sentence<"bytes"> handler_has_own_limit =
    "A handler held {bytes} that pending does not count, before it made the channel unwritable and "
    "the writer stopped.";
constexpr Sentence<"messages"> streams_hide =
    "{messages:stream|streams}, such as chunked inputs, waited in a handler. They have no bytes in "
    "memory yet, so pending does not count them.";
constexpr Sentence<"handler", "bytes"> handler_hides =
    "The handler {handler} held {bytes} that pending does not count.";
constexpr Sentence<"bytes"> handlers_hide = "Handlers held {bytes} that pending does not count.";
constexpr Sentence<"files", "bytes"> files_hide =
    "{files:file region|file regions} had {bytes} left to send, none of which pending counts.";

constexpr Advice peer_stalled{
    "The peer is not reading",
    "Find out why it has stopped. To protect this side, close a peer that takes nothing for too "
    "long; time its progress, since one whole write may be slow and still moving."};
constexpr Sentence<"bytes", "time"> peer_takes_nothing =
    "{bytes} of flushed data is waiting, and the peer has taken nothing for {time}.";
constexpr Sentence<"bytes", "time"> peer_took_nothing =
    "The peer took nothing for {time}, while {bytes} of flushed data waited. Then it went on.";
constexpr Sentence<"bytes", "time"> peer_took_nothing_to_the_end =
    "The peer took nothing for {time}, while {bytes} of flushed data waited. Then the connection "
    "ended.";

// Flushes

constexpr Advice never_flushed{
    "Nothing flushes",
    "write() only queues. Call flush() after the last write of a batch, and always before you wait "
    "for the channel to become writable. A handler that answers requests should flush in "
    "channelReadComplete: to flush only after a count of writes leaves the last answers waiting "
    "(lesson 13)."};
constexpr Sentence<"bytes"> unflushed_blocks =
    "{bytes} of unflushed data keeps the channel unwritable. Unflushed data never drains, so no "
    "writability event will come.";
constexpr Sentence<"bytes", "time"> unflushed_lingers =
    "{bytes} waited in the outbound buffer for {time}, and nobody called flush.";

constexpr Advice flush_lost{"A flush never reached these writes",
                            "A handler that holds a flush back must pass one on later, by a task "
                            "or at the end of the read. "
                            "Flush from the thread that wrote, or use writeAndFlush."};
constexpr Sentence<"handler", "bytes"> flush_swallowed =
    "The handler {handler} took a flush and passed none on, which left {bytes} unflushed.";
constexpr Sentence<"bytes"> flush_came_early =
    "A flush reached the head before a write that was called earlier, which left {bytes} "
    "unflushed.";
constexpr Sentence<"bytes"> flush_rejected =
    "The task queue was full and rejected a flush, which left {bytes} unflushed.";

constexpr Advice flush_storm{
    "Each small message has a flush of its own",
    "Write a batch and flush once, as in channelReadComplete, or put a FlushConsolidationHandler "
    "first in the pipeline."};
constexpr Sentence<"flushes", "size"> lone_flushes =
    "Within one second, {flushes:flush|flushes} each carried a single message of about {size}, "
    "without waiting for an answer.";

// The loop

constexpr Advice blocked_loop{
    "The event loop is held up",
    "Never sleep, wait or do long work on an event loop: every channel on it stops. Use a listener "
    "in place of sync() or await(), and give slow work to another executor."};
constexpr Sentence<"loop", "time"> loop_waited =
    "The thread {loop} waited or slept for {time}, while work waited for it.";
constexpr Sentence<"loop"> loop_is_waiting =
    "The thread {loop} is waiting, and not in its selector, while work waits for it.";
constexpr Sentence<"loop"> loop_may_be_blocked =
    "The thread {loop} is waiting, and not in its selector. One look cannot tell for how long.";
constexpr Sentence<"loop", "time"> loop_seen_waiting =
    "For {time}, every sample found the thread {loop} waiting, and not in its selector.";
constexpr Sentence<"loop", "time"> loop_seen_stuck =
    "For {time}, the thread {loop} was busy with one task or event, and got on to nothing else.";
constexpr Sentence<"loop", "time"> loop_in_task =
    "The thread {loop} stayed in one task for {time}, while other work waited for it.";
constexpr Sentence<"loop", "time"> loop_in_handler =
    "The thread {loop} stayed with one socket's event for {time}, while other work waited for it.";
constexpr Advice loop_left_alone{
    "The event loop is not run",
    R"(If you did not mean a busy loop, put "loop run" before the "wait". If you did, "loop block" says so.)"};
constexpr Sentence<"loop", "time"> loop_not_run =
    "The run lets {time} pass without running {loop}, though it is awake and has work. A real loop "
    "does that only when something holds it up.";

constexpr Advice loop_backlog{
    "Work piles up in a task queue",
    "Every write or flush from another thread is a task. "
    "Hand over whole batches, never poll with flush(), and wait for a listener before sending "
    "more. "
    "If the loop is also held up, repair that first: the tasks may only be waiting for it."};
constexpr Sentence<"tasks", "time"> tasks_piled_up =
    "Tasks came faster than they were run: {tasks:task|tasks} waited, in a backlog that lasted "
    "{time}.";
constexpr Sentence<"bytes", "time"> bytes_piled_up =
    "Most of the channel's data, {bytes}, was in tasks that had not been run, for {time}.";
constexpr Sentence<"tasks"> tasks_wait = "{tasks:task is|tasks are} waiting to be run.";
constexpr Sentence<"bytes"> bytes_wait =
    "Most of the channel's data, {bytes}, is in tasks that have not been run.";
constexpr Sentence<"tasks"> queue_rejected =
    "The task queue was full, and rejected {tasks:task|tasks}.";
constexpr Words may_be_a_burst = "The run ends too soon to tell whether that is only a burst.";

constexpr Advice sleeping_loop{
    "A write waits for a loop that is asleep",
    "A plain write() from another thread does not wake the loop. Follow it with flush(), or use "
    "writeAndFlush."};
constexpr Sentence<"loop", "time"> loop_slept_on =
    "A plain write from another thread waited in the task queue for {time}, because nothing woke "
    "{loop}.";
constexpr Sentence<"loop"> loop_sleeps_on =
    "A plain write from another thread is in the task queue, and {loop} will sleep on until "
    "something else wakes it.";

// Order

constexpr Advice reordered{
    "One write overtook another",
    "A write on the event loop goes straight to the buffer, and one from another thread waits as a "
    "task. If order matters, send both the same way: on the loop, use eventLoop().execute()."};
constexpr Sentence<"earlier", "first_thread", "later", "second_thread"> overtook =
    "{first_thread} wrote {earlier} before {second_thread} wrote {later}, but {earlier} was still "
    "in the task queue, so {later} went ahead of it.";

constexpr Advice reentrant_write{
    "A callback writes in the middle of a write or a flush",
    "That is allowed, but the interrupted code must expect it. Take a message off your queue "
    "before "
    "you write it, and let a flag keep your sending loop from running inside itself."};
constexpr Sentence<"message"> nested_in_write =
    "A callback wrote {message} before an earlier call of write had returned.";
constexpr Sentence<"message"> nested_in_flush =
    "A callback wrote {message} before an earlier call of flush had returned.";
constexpr Sentence<"message"> nested_in_selectors_flush =
    "A callback wrote {message} while the loop was sending earlier messages, which is how a writer "
    "usually resumes.";

constexpr Advice lost_wakeup{
    "A thread waits for a signal that will not come",
    "Hold one lock around both the isWritable() check and the wait, and take it to signal. Signal "
    "from channelInactive too, and check isActive() in the loop."};
constexpr Sentence<"thread"> signal_missed =
    "{thread} found the channel unwritable, then the signal was sent, and only then did {thread} "
    "begin to wait for it.";
constexpr Sentence<"thread"> waits_on_closed =
    "{thread} waits for the channel to become writable, but it has been closed, and nobody has "
    "signalled that.";
constexpr Sentence<"thread"> waits_on_writable =
    "{thread} waits for the channel to become writable. It is, and nobody has signalled that.";

// Endings

constexpr Advice close_loses_data{
    "Closing threw data away",
    "close() does not wait for anything. Flush, and close from the listener of the last write, as "
    "ChannelFutureListener.CLOSE does. Give up only on a peer that has stopped taking bytes."};
constexpr Advice timer_loses_data{
    "A timeout threw data away",
    "WriteTimeoutHandler times whole writes, and so does IdleStateHandler without observeOutput: a "
    "slow peer that is still reading trips both. Time the peer's progress, and allow for pauses."};
constexpr Sentence<"bytes"> closed_too_soon =
    "This side closed the channel with {bytes} still to send.";
constexpr Sentence<"bytes"> shut_down_too_soon =
    "This side shut its output down with {bytes} still to send.";
constexpr Sentence<"bytes"> timer_closed =
    "A timer, such as a write timeout or an idle check, closed the channel with {bytes} still to "
    "send.";
constexpr Words evicted_peer =
    "It did so on finding the channel unwritable, so that may be what you meant.";
constexpr Sentence<"time"> gave_up_on_peer =
    "The peer had taken nothing for {time}, so that may be what you meant.";

constexpr Advice unseen_failure{
    "A write failed, and nobody heard",
    "A failed write tells only its promise. Add a listener to every write, such as "
    "ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE, or pass voidPromise()."};
constexpr Sentence<"message", "cause"> failed_unheard =
    "The write of {message} failed ({cause}), and nothing listened to its promise or waited for "
    "it.";

// Counts and settings

constexpr Advice counter_drift{"Netty's own bookkeeping is off",
                               "Netty looks at the marks only when pending changes, so set them "
                               "before you write, and keep the "
                               "low one above 0. Otherwise look for a handler that was removed "
                               "with writes in its PendingWriteQueue, for code that changes the "
                               "count itself, or for writers that race."};
constexpr Advice charge_kept{
    "Rejected writes are still counted",
    "This Netty does not take a rejected task off pending, so the channel may stay unwritable for "
    "good. Move to a later release, or close a channel whose write was rejected."};
constexpr Sentence<"pending", "charges"> count_is_off =
    "Nothing is moving, and pending is {pending:,}, but the messages that wait account for "
    "{charges:,}.";
constexpr Sentence<"pending", "low"> stuck_unwritable =
    "Nothing is moving, and the channel is unwritable, though pending is only {pending:,} and the "
    "low mark is {low:,}.";

constexpr Advice marks_misplaced{
    "The water marks are set on the listener",
    "Use ServerBootstrap.childOption(WRITE_BUFFER_WATER_MARK, ...), not option(...)."};
constexpr Sentence<"low", "high", "children"> marks_on_listener =
    "The listening channel, which never writes, has the marks {low:,} and {high:,}, while "
    "{children:accepted channel has|accepted channels have} Netty's defaults.";

constexpr Advice total_budget{
    "The water marks allow more than the memory limit",
    "Lower the high mark, accept fewer connections, or raise -XX:MaxDirectMemorySize."};
constexpr Sentence<"channels", "budget", "limit"> marks_exceed_memory =
    "If the peers of all {channels:channel|channels} stall, even writers that obey the marks hold "
    "{budget}, and direct memory is limited to {limit}.";
constexpr Advice out_of_memory{"Direct memory ran out",
                               "Mend the other findings first. If there are none, one message or "
                               "one burst is too large: send "
                               "it in chunks, or raise -XX:MaxDirectMemorySize."};
constexpr Sentence<"count"> memory_ran_out =
    "{count:allocation was|allocations were} refused with an OutOfDirectMemoryError.";

}  // namespace highwater::text::words::rule
