#include "visualizer/text/difference_words.hpp"

#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"

namespace highwater::text {
namespace {

using enum trace::EventKind;
using trace::Fields;

auto deeds_of_calls(const trace::Event& event, const Names& names) {
    const auto to_message = [&](Sentence<"message", "bytes"> deed, std::int64_t bytes = 0) {
        return deed(message_name(event.message), bytes);
    };
    const auto to_handler = [&](Sentence<"handler", "method"> deed, trace::Operation operation) {
        return deed(names.handler(event.subject), operation_name(operation));
    };
    return trace::Overloads{
        [&](Fields<step> it) { return say<"step">("begins the step “{step}”", names[it.text]); },
        [=](Fields<write_called> it) {
            if (it.bytes < 0) {
                return it.flush ? to_message("writes and flushes {message}")
                                : to_message("writes {message}");
            }
            return it.flush
                       ? to_message("writes and flushes {bytes:byte|bytes} as {message}", it.bytes)
                       : to_message("writes {bytes:byte|bytes} as {message}", it.bytes);
        },
        [](Fields<flush_called>) { return say("calls flush()"); },
        [](Fields<close_called>) { return say("calls close()"); },
        [](Fields<shutdown_called>) { return say("calls shutdownOutput()"); },
        [=](Fields<handler_entered> it) {
            return to_handler("calls {handler}.{method}", it.operation);
        },
        [=](Fields<handler_skipped> it) {
            return to_handler("skips {handler}.{method}", it.operation);
        },
        [&](Fields<handler_added> it) {
            return say<"handler">("adds the handler “{handler}”", names[it.name]);
        },
        [&](Fields<handler_removed>) {
            return say<"handler">("removes the handler “{handler}”", names.handler(event.subject));
        },
        [=](Fields<message_encoded> it) {
            return to_message("encodes {message} into {bytes:byte|bytes}", it.bytes);
        },
        [=](Fields<message_copied>) { return to_message("copies {message} to a direct buffer"); },
        [=](Fields<message_freed>) { return to_message("frees {message}"); },
        [&](Fields<promise_done> it) {
            const std::string promise =
                event.message == 0
                    ? say("a promise")
                    : say<"message">("the promise of {message}", message_name(event.message));
            return names[it.outcome] == "ok"
                       ? say<"promise">("completes {promise}", promise)
                       : say<"promise", "error">("fails {promise} with {error}", promise,
                                                 names[it.outcome]);
        },
        [](Fields<listener_called>) { return say("runs a listener"); },
    };
}

auto deeds_of_threads(const trace::Event& event, const Names& names) {
    const auto to_task = [&](Sentence<"task"> deed, trace::NameId label) {
        return deed(names.task(label, event.message));
    };
    const auto to = [&](Sentence<"name"> deed, trace::NameId name) { return deed(names[name]); };
    const trace::NameId thread = event.thread;
    return trace::Overloads{
        [=](Fields<task_queued> it) {
            return it.lazy ? to_task("queues the task “{task}” lazily", it.label)
                           : to_task("queues the task “{task}”", it.label);
        },
        [=](Fields<task_rejected> it) { return to_task("rejects the task “{task}”", it.label); },
        [=](Fields<task_started> it) { return to_task("starts the task “{task}”", it.label); },
        [=](Fields<task_finished> it) { return to_task("finishes the task “{task}”", it.label); },
        [=](Fields<loop_woken> it) { return to("wakes {name}", it.executor); },
        [=](Fields<loop_asleep> it) { return to("lets {name} sleep", it.executor); },
        [=](Fields<pool_taken> it) {
            return it.reused ? to("reuses a pooled {name}", it.pool)
                             : to("allocates a new {name}", it.pool);
        },
        [=](Fields<pool_returned> it) { return to("returns the {name} to its pool", it.pool); },
        [=](Fields<pool_dropped> it) { return to("drops the returned {name}", it.pool); },
        [=](Fields<lock_wanted>) { return to("has {name} ask for the lock", thread); },
        [=](Fields<lock_taken>) { return to("has {name} take the lock", thread); },
        [=](Fields<lock_released>) { return to("has {name} let go of the lock", thread); },
        [=](Fields<wait_began>) { return to("has {name} wait", thread); },
        [=](Fields<wait_ended>) { return to("has {name} stop waiting", thread); },
        [=](Fields<thread_ended>) { return to("has {name} finish", thread); },
        [=](Fields<signal_sent> it) {
            return it.woken == 0 ? say("signals while nobody waits")
                                 : to("signals {name}", it.woken);
        },
        [](Fields<timer_set> it) {
            return say<"delay">("sets a timer for {delay}", duration_of_us(it.delay_us));
        },
        [](Fields<timer_fired>) { return say("fires a timer"); },
        [](Fields<timer_cancelled>) { return say("cancels a timer"); },
    };
}

auto deeds_of_the_buffer(const trace::Event& event, const Names& names) {
    const auto to_entry = [&](Sentence<"entry", "value"> deed, const Value& value = 0) {
        return deed(names.entry(event.subject), value);
    };
    const auto point = [&](Sentence<"entry"> deed, trace::Id to) { return deed(names.entry(to)); };
    return trace::Overloads{
        [=](Fields<entry_created> it) {
            return to_entry("gives {entry} an entry that counts as {value:byte|bytes}", it.charge);
        },
        [=, &names](Fields<entry_next_set> it) {
            return to_entry("sets {entry}.next to {value}", names.entry(it.new_value));
        },
        [=](Fields<entry_progressed> it) {
            return to_entry("notes {value:byte|bytes} of {entry} as sent", it.new_value);
        },
        [=](Fields<entry_cancelled>) { return to_entry("finds {entry} cancelled"); },
        [=](Fields<entry_recycled>) { return to_entry("recycles the entry of {entry}"); },
        [=](Fields<flushed_entry_set> it) {
            return point("sets flushed_entry to {entry}", it.new_value);
        },
        [=](Fields<unflushed_entry_set> it) {
            return point("sets unflushed_entry to {entry}", it.new_value);
        },
        [=](Fields<tail_entry_set> it) {
            return point("sets tail_entry to {entry}", it.new_value);
        },
        [](Fields<flushed_count_set> it) {
            return say<"count">("sets the flushed count to {count:,}", it.new_value);
        },
        [](Fields<pending_changed> it) {
            return it.new_value > it.old_value
                       ? say<"from", "to">("raises pending from {from:,} to {to:,}", it.old_value,
                                           it.new_value)
                       : say<"from", "to">("lowers pending from {from:,} to {to:,}", it.old_value,
                                           it.new_value);
        },
        [](Fields<unwritable_changed> it) {
            return it.new_value != 0 ? say("makes the channel unwritable")
                                     : say("makes the channel writable");
        },
        [](Fields<writability_fired> it) {
            return it.posted ? say("posts channelWritabilityChanged as a task")
                             : say("fires channelWritabilityChanged at once");
        },
        [](Fields<writability_checked> it) {
            return it.writable ? say("finds isWritable() true") : say("finds isWritable() false");
        },
        [](Fields<buffer_detached>) { return say("detaches the outbound buffer"); },
    };
}

auto deeds_of_the_socket() {
    const auto call = [](std::int64_t offered, std::int64_t taken) {
        return taken < 0 ? say<"offered">("fails to send {offered:byte|bytes}", offered)
                         : say<"taken", "offered">("sends {taken:,} of {offered:byte|bytes}", taken,
                                                   offered);
    };
    return trace::Overloads{
        [](Fields<flush_deferred>) { return say("leaves the flush to the selector"); },
        [](Fields<flush_forced>) { return say("flushes because the socket has room"); },
        [](Fields<write_loop_began>) { return say("begins doWrite"); },
        [](Fields<spins_left_set> it) {
            return it.new_value < 0 ? say("stops spinning at the full socket")
                                    : say<"spins">("has {spins:spin|spins} left", it.new_value);
        },
        [](Fields<gather_limit_set> it) {
            return say<"bytes">("limits a gathering write to {bytes:byte|bytes}", it.new_value);
        },
        [](Fields<op_write_set> it) {
            return it.new_value ? say("sets OP_WRITE") : say("clears OP_WRITE");
        },
        [=](Fields<socket_sent> it) { return call(it.offered, it.taken); },
        [=](Fields<socket_sent_file> it) { return call(it.offered, it.taken); },
        [](Fields<peer_read> it) {
            return say<"bytes">("has the peer read {bytes:byte|bytes}", it.bytes);
        },
        [](Fields<socket_received> it) {
            return say<"bytes">("reads {bytes:byte|bytes}", it.bytes);
        },
        [](Fields<auto_read_set> it) {
            return it.on ? say("turns auto-read on") : say("turns auto-read off");
        },
        [](Fields<output_shut_down>) { return say("shuts the output down"); },
        [](Fields<socket_closed>) { return say("closes the socket"); },
    };
}

}  // namespace

std::string deed(const trace::Event& event, const Names& names) {
    const auto as_in_the_list = [&](auto /*fields*/) {
        const Brief row = brief(event, names);
        return row.figure.empty() ? say<"event">("has the event “{event}”", row.words)
                                  : say<"event", "figure">("has the event “{event}: {figure}”",
                                                           row.words, row.figure);
    };
    return visit(
        event,
        trace::Overloads{deeds_of_calls(event, names), deeds_of_threads(event, names),
                         deeds_of_the_buffer(event, names), deeds_of_the_socket(), as_in_the_list});
}

Fact state_clause(Trait trait, const std::string& of, const TraitReading& reading) {
    using Clause = Sentence<"of", "number", "name">;
    const auto clause = [&](Clause words) { return words.fact(of, reading.number, reading.name); };
    const auto one_of = [&](std::initializer_list<Clause> by_number) {
        return clause(*(by_number.begin() + reading.number));
    };
    switch (trait) {
        case Trait::socket:
            return one_of(
                {"the socket is open", "the output is shut down", "the socket is closed"});
        case Trait::writability:
            return one_of({"the channel is writable", "the channel is unwritable",
                           "the outbound buffer is detached"});
        case Trait::pending: return clause("pending is {number:,}");
        case Trait::held: return clause("the process really holds {number:byte|bytes}");
        case Trait::wait:
            return one_of(
                {"{of} is free to run", "{of} wants a lock", "{of} waits", "{of} has finished"});
        case Trait::auto_read: return one_of({"auto-read is off", "auto-read is on"});
        case Trait::op_write: return one_of({"OP_WRITE is clear", "OP_WRITE is set"});
        case Trait::entry: return one_of({"{of} has no entry", "{of} has an entry"});
        case Trait::entries: return clause("the buffer has {number:entry|entries}");
        case Trait::pointer: return one_of({"{of} is {name}", "{of} is the recycled {name}"});
        case Trait::link:
            return one_of({"{of}.next is {name}", "{of}.next is the recycled {name}"});
        case Trait::flushed_count: return clause("the flushed count is {number:,}");
        case Trait::progress: return clause("{of} has {number:byte|bytes} noted as sent");
        case Trait::tasks: return clause("{of} has {number:task|tasks} queued");
        case Trait::task: return one_of({"“{of}” is not queued", "“{of}” is queued"});
        case Trait::sleep: return one_of({"{of} is awake", "{of} is asleep"});
        case Trait::send_buffer: return clause("the send buffer holds {number:byte|bytes}");
        case Trait::holding: return clause("{of} holds {number:message|messages}");
        case Trait::receive_buffer: return clause("the receive buffer holds {number:byte|bytes}");
        case Trait::low_mark: return clause("the low mark is {number:,}");
        case Trait::high_mark: return clause("the high mark is {number:,}");
        case Trait::pool: break;
    }
    return clause("{of} pool has {number:,} free");
}

}  // namespace highwater::text
