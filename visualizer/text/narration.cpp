#include "visualizer/text/narration.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include "highwater/channel/release.hpp"
#include "highwater/text/sentence.hpp"
#include "visualizer/text/narrators.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::text {
namespace {

using trace::Aspect;
using trace::Fields;
using enum trace::EventKind;

/// One overload for each kind of event on the write path.
class Narrator {
public:
    Narrator(const trace::Event& event, const trace::Snapshot& after, trace::Id channel,
             const Names& names)
        : event_(event), after_(after), channel_(after.channel(channel)), names_(names) {}

    // Setting up

    std::string operator()(Fields<step> fields) const {
        return say<"number", "text">("Step {number:,}: {text}", event_.subject,
                                     names_[fields.text]);
    }
    std::string operator()(Fields<channel_opened> opened) const {
        if (opened.entry_overhead < 0 || opened.task_overhead < 0) {
            return say<"channel", "loop">("Channel {channel} opens on {loop}.", event_.channel,
                                          names_[opened.executor]);
        }
        return say<"channel", "loop", "entry", "task">(
            "Channel {channel} opens on {loop}. Besides its message, an entry will count as "
            "{entry:byte|bytes} and a queued write as {task:,}.",
            event_.channel, names_[opened.executor], opened.entry_overhead, opened.task_overhead);
    }
    std::string operator()(Fields<marks_set> marks) const {
        using Marks = Sentence<"low", "high">;
        constexpr Marks inclusive =
            "The water marks are now {low:,} and {high:,}: at the high one the channel turns "
            "unwritable, and at the low one it recovers.";
        constexpr Marks strict =
            "The water marks are now {low:,} and {high:,}: past the high one the channel turns "
            "unwritable, and below the low one it recovers.";
        return (marks_are_inclusive() ? inclusive : strict)(marks.low, marks.high);
    }
    std::string operator()(Fields<spin_count_set> spins) const {
        return say<"count">(
            "The spin count is {count:,}: after that many writes in a row, the loop lets other "
            "work have a turn.",
            spins.count);
    }
    std::string operator()(Fields<send_buffer_set> buffer) const {
        return say<"size">(
            "The kernel's send buffer holds {size:byte|bytes}. What does not fit there has to wait "
            "in the list.",
            buffer.bytes);
    }
    std::string operator()(Fields<handler_added> added) const {
        return say<"handler">("{handler} joins the pipeline.", names_[added.name]);
    }
    std::string operator()(Fields<handler_removed>) const {
        return say<"handler">("{handler} leaves the pipeline.", handler());
    }

    // Calls

    std::string operator()(Fields<write_called> write) const {
        using Call = Sentence<"thread", "method", "message", "contents">;
        constexpr Call doomed =
            "{thread} calls {method}({message}) with {contents}. The channel sends no more, so it "
            "will fail.";
        constexpr Call flushing =
            "{thread} calls {method}({message}) with {contents}: a write, and then a flush.";
        constexpr Call plain =
            "{thread} calls {method}({message}) with {contents}. A write only queues; it sends "
            "nothing.";
        const Call& call = channel_.detached ? doomed : (write.flush ? flushing : plain);
        return call(thread(), write.flush ? "writeAndFlush" : "write", message(),
                    contents_of(write));
    }
    std::string operator()(Fields<flush_called>) const {
        return say<"thread">(
            "{thread} calls flush(), which asks for all that is in the list to be sent.", thread());
    }
    std::string operator()(Fields<close_called>) const {
        return say<"thread">(
            "{thread} calls close(). It does not flush: whatever is still in the list will fail.",
            thread());
    }
    std::string operator()(Fields<shutdown_called>) const {
        return say<"thread">(
            "{thread} calls shutdownOutput(), which ends writing and leaves reading open.",
            thread());
    }
    std::string operator()(Fields<handler_entered> entered) const {
        const std::string_view method = operation_name(entered.operation);
        if (entered.operation == trace::Operation::writability_changed &&
            knows(Aspect::writability)) {
            return say<"handler", "state">(
                "{handler} hears channelWritabilityChanged. The event carries no value; asked now, "
                "the channel is {state}.",
                handler(), channel_.writable() ? words::writable : words::unwritable);
        }
        if (!is_outbound(entered.operation)) {
            return say<"handler", "method">(
                "{handler} hears {method}. Inbound events travel from head to tail.", handler(),
                method);
        }
        const std::string call = entered.operation == trace::Operation::write && event_.message != 0
                                     ? say<"message">("The write of {message}", message())
                                     : say<"method">("The {method}", method);
        using Arrival = Sentence<"call", "handler">;
        constexpr Arrival at_head =
            "{call} reaches {handler}, the end of the pipeline, which hands it to the transport.";
        constexpr Arrival on_way = "{call} reaches {handler} on its way from tail to head.";
        const bool is_head = knows(Aspect::pipeline) && !channel_.handlers.empty() &&
                             channel_.handlers.front().id == event_.subject;
        return (is_head ? at_head : on_way)(call, handler());
    }
    std::string operator()(Fields<handler_skipped> skipped) const {
        return say<"handler", "method">(
            "{handler} does not implement {method}(), so the pipeline skips it.", handler(),
            operation_name(skipped.operation));
    }
    std::string operator()(Fields<message_encoded> encoded) const {
        return say<"message", "size">(
            "The encoder turns {message} into {size:byte|bytes}. Only now is its real size known.",
            message(), encoded.bytes);
    }
    std::string operator()(Fields<message_copied> copied) const {
        return say<"message", "size">(
            "{message} is on the heap, where the kernel cannot read it, so it is copied into a "
            "direct buffer of {size:byte|bytes}.",
            message(), copied.bytes);
    }
    std::string operator()(Fields<message_freed> freed) const {
        return say<"form", "message">(
            "The last reference to the {form} of {message} is released, which frees it.",
            form_name(freed.form), message());
    }
    std::string operator()(Fields<promise_done> done) const {
        const std::string& outcome = names_[done.outcome];
        if (outcome == "ok") {
            return event_.message == 0 ? say("The operation's promise succeeds.")
                                       : say<"message">(
                                             "The promise of {message} succeeds. That says nothing "
                                             "of the peer: at best, the kernel has the bytes.",
                                             message());
        }
        const std::string promise = of_message("The promise of {message}", "The promise");
        if (outcome == "unsupported") {
            return say<"promise">(
                "{promise} fails (unsupported): the transport takes only buffers and file regions, "
                "and no encoder in the pipeline made one. Only its listeners are told.",
                promise);
        }
        if (outcome == "cancelled") {
            return say<"promise">(
                "{promise} is cancelled. The message stays where it is until a flush finds it.",
                promise);
        }
        return say<"promise", "cause">("{promise} fails ({cause}). Only its listeners are told.",
                                       promise, outcome);
    }
    std::string operator()(Fields<listener_called>) const {
        return say<"listener", "thread">(
            "{listener} runs on {thread}. It may write, flush or close from right here.",
            of_message("A listener of {message}", "A listener"), thread());
    }
    std::string operator()(Fields<distances_asked> asked) const {
        using Answer = Sentence<"thread", "to_unwritable", "to_writable">;
        constexpr Answer never =
            "{thread} asks: bytesBeforeUnwritable() is {to_unwritable:,}, and "
            "bytesBeforeWritable() is Long.MAX_VALUE, since the channel will never be writable "
            "again.";
        constexpr Answer both =
            "{thread} asks: bytesBeforeUnwritable() is {to_unwritable:,}, and "
            "bytesBeforeWritable() is {to_writable:,}.";
        return (asked.before_writable < 0 ? never : both)(thread(), asked.before_unwritable,
                                                          asked.before_writable);
    }
    std::string operator()(Fields<cancel_refused> refused) const {
        using Refusal = Sentence<"thread", "message">;
        constexpr Refusal done =
            "{thread} tries to cancel {message}, and cannot: its promise is done already.";
        constexpr Refusal flushed =
            "{thread} tries to cancel {message}, and cannot: a flush has made its promise "
            "uncancellable.";
        return (refused.done ? done : flushed)(thread(), message());
    }

    // Executors and pools

    std::string operator()(Fields<task_sized> size) const {
        using Crossing = Sentence<"message", "charge">;
        constexpr Crossing free =
            "{message} has to cross threads, so a WriteTask will carry it. The channel has let go "
            "of its outbound buffer, so nothing is charged.";
        constexpr Crossing charged =
            "{message} has to cross threads, so a WriteTask will carry it, at a charge of "
            "{charge:byte|bytes}.";
        std::string told = (channel_.detached ? free : charged)(
            message(), size.new_value & std::numeric_limits<std::int32_t>::max());
        if (size.new_value >= 0) {
            return told;
        }
        // The port keeps the flush in the sign bit for every release.
        return words::two_sentences(
            told, names_.release() == netty_4_0_29.name
                      ? say("In this release it is a WriteAndFlushTask, which flushes as well.")
                      : say("The size's sign bit asks for a flush as well."));
    }
    std::string operator()(Fields<task_queued> queued) const {
        const std::string told =
            say<"task", "executor">("The task “{task}” joins the queue of {executor}.",
                                    task(queued.label), names_[queued.executor]);
        return queued.lazy ? words::two_sentences(
                                 told, say("It is lazy: it will not wake a sleeping loop."))
                           : told;
    }
    std::string operator()(Fields<task_rejected> rejected) const {
        return say<"executor", "task">(
            "{executor} rejects the task “{task}”, which will never run.",
            names_[rejected.executor], task(rejected.label));
    }
    std::string operator()(Fields<task_started> started) const {
        return say<"executor", "task">(
            "{executor} takes the task “{task}” from its queue and runs it.",
            names_[started.executor], task(started.label));
    }
    std::string operator()(Fields<task_finished> finished) const {
        return say<"task">("The task “{task}” is over.", task(finished.label));
    }
    std::string operator()(Fields<loop_woken> woken) const {
        return woken.by_other_thread
                   ? say<"thread", "loop">("{thread} wakes {loop}, which costs a system call.",
                                           thread(), names_[woken.executor])
                   : say<"loop">("{loop} is awake.", names_[woken.executor]);
    }
    std::string operator()(Fields<loop_asleep> asleep) const {
        std::string told =
            say<"loop">("{loop} has nothing left to do, and sleeps.", names_[asleep.executor]);
        if (!lists_all_entries() || !knows(Aspect::counter)) {
            return told;
        }
        if (!channel_.entries.empty() && channel_.tail_entry == 0) {
            return words::two_sentences(told, say("It leaves an entry that is not in the list."));
        }
        if (!channel_.entries.empty()) {
            return words::two_sentences(
                told, say<"flushed", "unflushed", "pending">(
                          "It leaves {flushed:message|messages} waiting for the socket and "
                          "{unflushed:,} waiting for a flush; pending is {pending:,}.",
                          channel_.flushed_count,
                          std::ssize(channel_.entries) - channel_.flushed_count, channel_.pending));
        }
        if (knows(Aspect::kernel) && channel_.socket.held != 0) {
            return words::two_sentences(
                told,
                say<"held">("The list is empty, and the kernel still holds {held:byte|bytes}.",
                            channel_.socket.held));
        }
        return told;
    }
    std::string operator()(Fields<pool_taken> taken) const {
        using Taking = Sentence<"thread", "type", "number">;
        constexpr Taking reused =
            "{thread} reuses {type} #{number} from its pool, and allocates nothing.";
        constexpr Taking made =
            "The pool of {thread} has no {type} to give, so #{number} is allocated.";
        return (taken.reused ? reused : made)(thread(), names_[taken.pool], event_.subject);
    }
    std::string operator()(Fields<pool_returned> back) const {
        using Return = Sentence<"thread", "type", "number", "owner">;
        constexpr Return own = "{type} #{number} goes back to the pool of {thread}.";
        constexpr Return across =
            "{thread} hands {type} #{number} back across threads, to the pool of {owner}.";
        return (back.owner == event_.thread ? own : across)(thread(), names_[back.pool],
                                                            event_.subject, names_[back.owner]);
    }
    std::string operator()(Fields<pool_dropped> dropped) const {
        return say<"type", "number">(
            "The pool does not keep {type} #{number}: it is dropped, and a later write must "
            "allocate another.",
            names_[dropped.pool], event_.subject);
    }

    // The outbound buffer

    std::string operator()(Fields<entry_created> created) const {
        if (created.charge < 0) {
            return say<"message">("An entry is made for {message}. Nothing points to it yet.",
                                  message());
        }
        return say<"message", "charge">(
            "An entry is made for {message}, with a charge of {charge:byte|bytes}. Nothing points "
            "to it yet.",
            message(), created.charge);
    }
    std::string operator()(Fields<entry_next_set> next) const {
        if (next.new_value != 0 && next.new_value != event_.subject &&
            names_.entry(next.new_value) == entry()) {
            return say<"entry">("The next pointer of one part of {entry} now leads to another.",
                                entry());
        }
        return next.new_value == 0
                   ? say<"entry">("The next pointer of {entry} is cleared.", entry())
                   : say<"entry", "next">("The next pointer of {entry} now leads to {next}.",
                                          entry(), names_.entry(next.new_value));
    }
    std::string operator()(Fields<entry_progressed> sent) const {
        const trace::EntryState* state = channel_.find_entry(event_.subject);
        if (state == nullptr || state->total < 0) {
            return say<"entry", "sent">("{entry} has sent {sent:byte|bytes} so far.", entry(),
                                        sent.new_value);
        }
        if (sent.new_value < state->total) {
            return say<"entry", "sent", "size">(
                "{entry} has sent {sent:,} of its {size:byte|bytes}. It keeps its whole charge "
                "until the last one has gone.",
                entry(), sent.new_value, state->total);
        }
        return say<"entry", "size">("{entry} has sent all of its {size:byte|bytes}.", entry(),
                                    sent.new_value);
    }
    std::string operator()(Fields<entry_cancelled>) const {
        return say<"entry">(
            "The flush finds {entry} cancelled. Its entry stays in the list, empty.", entry());
    }
    std::string operator()(Fields<entry_recycled>) const {
        return names_.has_message(event_.subject)
                   ? say<"entry">("The entry of {entry} is done with, and goes.", entry())
                   : say<"entry">("{entry} is done with, and goes.", entry());
    }
    std::string operator()(Fields<flushed_entry_set> set) const {
        return pointer(set.new_value, "flushed_entry now points to {entry}, the next to be sent.",
                       "flushed_entry becomes null: nothing is waiting for the socket.");
    }
    std::string operator()(Fields<unflushed_entry_set> set) const {
        return pointer(set.new_value,
                       "unflushed_entry now points to {entry}, the first that waits for a flush.",
                       "unflushed_entry becomes null: nothing is waiting for a flush.");
    }
    std::string operator()(Fields<tail_entry_set> set) const {
        return pointer(set.new_value, "tail_entry now points to {entry}, the end of the list.",
                       "tail_entry becomes null: the list has no last entry.");
    }
    std::string operator()(Fields<flushed_count_set> count) const {
        constexpr Sentence<"count"> rises =
            "The flushed count rises to {count:,}. Flushed means allowed to be sent, not sent.";
        constexpr Sentence<"count"> falls =
            "The flushed count falls to {count:,} as an entry leaves the front.";
        return (count.new_value > count.old_value ? rises : falls)(count.new_value);
    }
    std::string operator()(Fields<pending_changed> pending) const {
        const bool rises = pending.new_value > pending.old_value;
        const Move move = rises ? a_rise_to(pending.new_value) : a_fall_to(pending.new_value);
        std::string moved = move(pending.old_value, pending.new_value,
                                 rises ? channel_.high_mark : channel_.low_mark);
        // A recorder that does not follow the list names no entry, whoever pays.
        if (event_.subject == 0 && !after_.recorded.has(Aspect::list)) {
            return moved;
        }
        return words::two_sentences(a_charge(pending.new_value - pending.old_value), moved);
    }
    std::string operator()(Fields<unwritable_changed> word) const {
        const auto now = static_cast<std::uint32_t>(word.new_value);
        const auto before = static_cast<std::uint32_t>(word.old_value);
        const int number = std::countr_zero(now ^ before);
        const std::string bit =
            number == 0 ? say("The water-mark bit") : say<"number">("User bit {number}", number);
        if (now == 0) {
            return say<"bit">(
                "{bit} is cleared. The whole word is zero, so the channel is writable again.", bit);
        }
        constexpr Sentence<"bit"> first =
            "{bit} is set: the channel is unwritable. That is only advice; no write will be "
            "refused.";
        constexpr Sentence<"bit"> set =
            "{bit} is set, but the word was not zero and is not now: the channel stays unwritable, "
            "and no event fires.";
        constexpr Sentence<"bit"> cleared =
            "{bit} is cleared, but the word was not zero and is not now: the channel stays "
            "unwritable, and no event fires.";
        return before == 0 ? first(bit) : (now > before ? set : cleared)(bit);
    }
    std::string operator()(Fields<writability_fired> fired) const {
        return fired.posted ? say("The writability event is posted as a task. By the time it runs, "
                                  "the state may have changed again.")
                            : say("The writability event is delivered at once, inside the call "
                                  "that caused it.");
    }
    std::string operator()(Fields<buffer_detached>) const {
        return say(
            "The channel lets go of its outbound buffer. From now on it is unwritable and every "
            "write fails.");
    }

    // The write loop and the socket

    std::string operator()(Fields<flush_deferred>) const {
        return say(
            "OP_WRITE is set, so the socket stopped taking bytes earlier: this flush makes no "
            "system call, and leaves the sending to the selector.");
    }
    std::string operator()(Fields<flush_forced>) const {
        return say("The selector finds the socket writable, and forces a flush.");
    }
    std::string operator()(Fields<write_loop_began>) const {
        if (!lists_all_entries() || channel_.socket.spin_count <= 0) {
            return say("doWrite begins.");
        }
        return say<"flushed", "spins">(
            "doWrite begins, with {flushed:,} flushed and {spins:spin|spins} to spend.",
            channel_.flushed_count, channel_.socket.spin_count);
    }
    std::string operator()(Fields<spins_left_set> left) const {
        if (left.new_value < 0) {
            return is_socket_full() ? say("The socket is full, which ends the loop however many "
                                          "spins were left.")
                                    : say("The socket took nothing, which ends the loop however "
                                          "many spins were left.");
        }
        return left.new_value == 0
                   ? say("No spin is left. The loop stops, so that other channels get a turn.")
                   : say<"spins">("doWrite has {spins:spin|spins} left.", left.new_value);
    }
    std::string operator()(Fields<gather_limit_set> limit) const {
        using Limit = Sentence<"old", "limit">;
        constexpr Limit first = "One gathering write may offer {limit:byte|bytes}.";
        constexpr Limit adapts =
            "The gather limit follows what the socket takes: it goes from {old:,} to "
            "{limit:byte|bytes}.";
        return (limit.old_value == 0 ? first : adapts)(limit.old_value, limit.new_value);
    }
    std::string operator()(Fields<op_write_set> set) const {
        return set.new_value ? say("OP_WRITE is set: the loop stops trying, and the selector will "
                                   "say when the socket has room.")
                             : say("OP_WRITE is cleared, or the selector would report a writable "
                                   "socket for ever.");
    }
    std::string operator()(Fields<socket_sent> call) const {
        return answer_to(say<"size", "slices">(
                             "One system call offers {size:byte|bytes} in {slices:slice|slices}",
                             call.offered, call.slices),
                         call.offered, call.taken);
    }
    std::string operator()(Fields<socket_sent_file> call) const {
        return answer_to(say<"size">("sendfile offers {size:byte|bytes} of a file", call.offered),
                         call.offered, call.taken);
    }
    std::string operator()(Fields<peer_read> read) const {
        return say<"size", "held">(
            "The peer reads {size:byte|bytes}, which leaves {held:,} in the send buffer.",
            read.bytes, read.held);
    }
    std::string operator()(Fields<peer_reset>) const {
        return say("The peer resets the connection. The channel finds out at its next write.");
    }
    std::string operator()(Fields<output_shut_down>) const {
        return say("The socket's sending half is shut down.");
    }
    std::string operator()(Fields<socket_closed>) const { return say("The socket is closed."); }

private:
    using Move = Sentence<"old", "new", "mark">;

    [[nodiscard]] static std::string contents_of(Fields<write_called> write) {
        if (write.bytes >= 0) {
            return say<"form", "size">("a {form} of {size:byte|bytes}", form_name(write.form),
                                       write.bytes);
        }
        return write.form == trace::MessageForm::object
                   ? say("an object that has no size until it is encoded")
                   : say<"form">("a {form} of unknown size", form_name(write.form));
    }

    [[nodiscard]] std::string a_charge(std::int64_t change) const {
        const bool is_task = event_.subject == 0;
        if (is_task && is_handlers_charge(change)) {
            constexpr Sentence<"size"> charged =
                "A write that waits in a handler now costs {size:byte|bytes}.";
            constexpr Sentence<"size"> refunded =
                "A write that waited in a handler gives back {size:byte|bytes}.";
            return change < 0 ? refunded(-change) : charged(change);
        }
        const std::string payer =
            is_task ? of_message("The WriteTask of {message}", "The WriteTask") : entry();
        if (change < 0) {
            return say<"payer", "size">("{payer} gives back {size:byte|bytes}.", payer, -change);
        }
        const std::int64_t overhead = is_task ? channel_.task_overhead : channel_.entry_overhead;
        if (overhead > 0 && change >= overhead) {
            return say<"payer", "size", "overhead">(
                "{payer} now costs {size:,} + {overhead:byte|bytes}.", payer, change - overhead,
                overhead);
        }
        return say<"payer", "size">("{payer} now costs {size:byte|bytes}.", payer, change);
    }

    /// Like a task's, the charge of a PendingWriteQueue names no entry. It names no message either.
    [[nodiscard]] bool is_handlers_charge(std::int64_t change) const {
        if (event_.message != 0) {
            return false;
        }
        const auto& unqueued = after_.unqueued_tasks;
        const auto& running = after_.executor(event_.thread).running;
        const auto pays = [&](const trace::TaskState& task) {
            return task.message == event_.message && task.charge == std::abs(change);
        };
        const bool is_being_queued = !unqueued.empty() && pays(unqueued.rbegin()->second);
        const bool is_being_run = change < 0 && running && pays(*running);
        return !is_being_queued && !is_being_run;
    }

    [[nodiscard]] Move a_rise_to(std::int64_t pending) const {
        if (channel_.detached) {
            return "Pending rises from {old:,} to {new:,}; the buffer is detached, so no event "
                   "fires.";
        }
        if (!knows(Aspect::marks) || !knows(Aspect::writability)) {
            return "Pending rises from {old:,} to {new:,}.";
        }
        if (is_over_the_mark()) {
            return "Pending rises from {old:,} to {new:,}; the channel was already unwritable, so "
                   "no event fires.";
        }
        if (pending == channel_.high_mark) {
            return "Pending rises from {old:,} to {new:,}, exactly the high mark of {mark:,}.";
        }
        if (pending > channel_.high_mark) {
            return "Pending rises from {old:,} to {new:,}, above the high mark of {mark:,}.";
        }
        return "Pending rises from {old:,} to {new:,}.";
    }

    [[nodiscard]] Move a_fall_to(std::int64_t pending) const {
        if (channel_.detached) {
            return "Pending falls from {old:,} to {new:,}; the buffer is detached, so no event "
                   "fires.";
        }
        if (!knows(Aspect::marks) || !knows(Aspect::writability) || !is_over_the_mark()) {
            return "Pending falls from {old:,} to {new:,}.";
        }
        if (pending == channel_.low_mark && marks_are_inclusive()) {
            return "Pending falls from {old:,} to {new:,}, exactly the low mark of {mark:,}.";
        }
        if (pending < channel_.low_mark) {
            return "Pending falls from {old:,} to {new:,}, below the low mark of {mark:,}.";
        }
        return "Pending falls from {old:,} to {new:,}, which is not below the low mark of "
               "{mark:,}.";
    }

    /// `offer` is a whole clause.
    [[nodiscard]] std::string answer_to(const std::string& offer, std::int64_t offered,
                                        std::int64_t taken) const {
        if (taken < 0) {
            return say<"offer">("{offer}, and fails with an I/O error.", offer);
        }
        if (taken == offered) {
            return say<"offer">("{offer}, and the kernel takes it all.", offer);
        }
        if (taken != 0) {
            return say<"offer", "taken">("{offer}, and the kernel takes only {taken:,}.", offer,
                                         taken);
        }
        if (is_socket_full()) {
            return say<"offer">("{offer}, and the kernel takes nothing: its buffer is full.",
                                offer);
        }
        return say<"offer">(
            "{offer}, and the kernel takes nothing. Netty cannot tell why, and waits until the "
            "socket is writable.",
            offer);
    }

    [[nodiscard]] std::string pointer(trace::Id target, Sentence<"entry"> set, Words null) const {
        return target != 0 ? set(names_.entry(target)) : say(null);
    }
    [[nodiscard]] std::string of_message(Sentence<"message"> known, Words unknown) const {
        return event_.message != 0 ? known(message()) : say(unknown);
    }

    [[nodiscard]] bool knows(Aspect aspect) const { return channel_.known.has(aspect); }
    [[nodiscard]] bool lists_all_entries() const {
        const auto unlisted_at = [this](trace::Place place) {
            return channel_.unlisted.at(static_cast<std::size_t>(place)).messages;
        };
        return knows(Aspect::list) && unlisted_at(trace::Place::flushed) == 0 &&
               unlisted_at(trace::Place::unflushed) == 0;
    }
    [[nodiscard]] bool is_over_the_mark() const { return (channel_.unwritable_bits & 1U) != 0; }
    [[nodiscard]] bool is_socket_full() const {
        const trace::SocketState& socket = channel_.socket;
        return knows(Aspect::kernel) && socket.capacity > 0 && socket.held >= socket.capacity;
    }
    [[nodiscard]] bool marks_are_inclusive() const {
        const Release* release = find_release(names_.release());
        return release != nullptr && release->marks_are_inclusive;
    }

    [[nodiscard]] std::string thread() const {
        return event_.thread == 0 ? say("A thread") : names_[event_.thread];
    }
    [[nodiscard]] std::string message() const { return message_name(event_.message); }
    [[nodiscard]] std::string entry() const { return names_.entry(event_.subject); }
    [[nodiscard]] std::string handler() const { return names_.handler(event_.subject); }
    [[nodiscard]] std::string task(trace::NameId label) const {
        return names_.task(label, event_.message);
    }

    const trace::Event& event_;
    const trace::Snapshot& after_;
    const trace::ChannelState& channel_;
    const Names& names_;
};

}  // namespace

std::string narrate(const trace::Event& event, const trace::Snapshot& after, const Names& names) {
    // An event that belongs to no channel still bears on the only one.
    const bool is_shared = event.channel == 0 && after.channels.size() == 1;
    const trace::Id channel = is_shared ? after.channels.begin()->first : event.channel;
    const Witness witness(event, after, names);
    return visit(event,
                 trace::Overloads{Narrator(event, after, channel, names), ThreadNarrator{witness},
                                  MemoryNarrator{witness}, InputNarrator{witness},
                                  CheckpointNarrator{witness}, SampleNarrator{witness}});
}

}  // namespace highwater::text
