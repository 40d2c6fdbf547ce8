#include <limits>

#include "highwater/text/sentence.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::text {
namespace {

Brief change_of_count(trace::Fields<trace::EventKind::pending_changed> change,
                      const trace::Event& event, const std::string& entry) {
    if (event.subject == 0 && event.message == 0) {
        return {say("pending"), grouped(change.new_value)};
    }
    const std::string payer = event.subject == 0 ? say("task") : entry;
    return {change.new_value > change.old_value ? say<"payer">("{payer} charged", payer)
                                                : say<"payer">("{payer} refunded", payer),
            grouped(change.new_value)};
}

Brief call(const char* name, std::int64_t offered, std::int64_t taken) {
    return {name, taken < 0 ? say("error")
                            : say<"taken", "offered">("{taken:,} of {offered:,}", taken, offered)};
}

std::string figure_of(std::int64_t number) {
    return number < 0 ? say(words::unknown) : grouped(number);
}

/// The rows for all that goes on around a write.
auto rows_around_a_write(const trace::Event& event, const Names& names) {
    using enum trace::EventKind;
    using trace::Fields;
    const auto by_thread = [&](Sentence<"thread"> row, std::string figure = {}) {
        return Brief{row(names[event.thread]), std::move(figure)};
    };
    const auto verdict = [](bool kept) { return kept ? say("kept") : say("refused"); };
    return trace::Overloads{
        [&](Fields<channel_named>) { return Brief{names.channel(event.channel)}; },
        [](Fields<peer_holds> it) {
            return Brief{say("peer's buffer"), figure_of(it.bytes)};
        },
        [&](Fields<message_weighed> it) {
            return Brief{say<"message">("{message} really holds", message_name(event.message)),
                         figure_of(it.bytes)};
        },
        [&](Fields<handler_holds> it) {
            return Brief{say<"handler">("{handler} holds", names.handler(event.subject)),
                         figure_of(it.bytes)};
        },
        [](Fields<receive_buffer_set> it) {
            return Brief{say("receive buffer"), grouped(it.bytes)};
        },
        [](Fields<peer_sent> it) {
            return Brief{say("peer sends"), grouped(it.bytes)};
        },
        [](Fields<socket_received> it) {
            return Brief{"read", grouped(it.bytes)};
        },
        [](Fields<auto_read_set> it) {
            return Brief{say("auto-read"), it.on ? say("on") : say("off")};
        },
        [=](Fields<lock_wanted>) { return by_thread("{thread} wants the lock"); },
        [=](Fields<lock_taken>) { return by_thread("{thread} takes the lock"); },
        [=](Fields<lock_released>) { return by_thread("{thread} unlocks"); },
        [=](Fields<wait_began>) { return by_thread("{thread} waits"); },
        [=](Fields<wait_ended>) { return by_thread("{thread} stops waiting"); },
        [=, &names](Fields<signal_sent> it) {
            return by_thread("{thread} signals", it.woken == 0 ? say("nobody") : names[it.woken]);
        },
        [](Fields<writability_checked> it) {
            return Brief{"isWritable()", it.writable ? "true" : "false"};
        },
        [&](Fields<value_noted> it) { return Brief{names[it.name] + ": " + names[it.text]}; },
        [&](Fields<thread_acted> it) { return Brief{names[event.thread] + " " + names[it.text]}; },
        [=](Fields<thread_ended>) { return by_thread("{thread} finishes"); },
        [](Fields<timer_set> it) {
            return Brief{say("timer set"), duration_of_us(it.delay_us)};
        },
        [](Fields<timer_fired>) { return Brief{say("timer due")}; },
        [](Fields<timer_cancelled>) { return Brief{say("timer cancelled")}; },
        [](Fields<pool_stack_set> it) {
            return Brief{say("pool's stack"), grouped(it.objects)};
        },
        [](Fields<pool_batch_set> it) {
            return Brief{say("pool's batch"), grouped(it.objects)};
        },
        [](Fields<pool_queue_set> it) {
            return Brief{say("return queue"), grouped(it.objects)};
        },
        [=](Fields<pool_filtered> it) {
            return Brief{say("ratio filter"), verdict(it.kept)};
        },
        [=](Fields<pool_queue_filtered> it) {
            return Brief{say("queue's filter"), verdict(it.kept)};
        },
        [](Fields<checkpoint_began>) { return Brief{say("checkpoint begins")}; },
        [](Fields<checkpoint_ended>) { return Brief{say("checkpoint")}; },
        [&](Fields<channel_found>) {
            return Brief{say<"channel">("{channel} found", names.channel(event.channel))};
        },
        [](Fields<bytes_found> it) {
            return Brief{say(words::places.at(static_cast<std::size_t>(it.place))),
                         figure_of(it.bytes)};
        },
        [&](Fields<loop_found> it) {
            return Brief{say<"loop">("{loop} found", names[it.executor]), figure_of(it.tasks)};
        },
        [](Fields<charge_found> it) {
            return Brief{say("charge found"), grouped(it.bytes)};
        },
        [&](Fields<holding_found> it) {
            return Brief{names.handler(event.subject) + ": " + names[it.name], figure_of(it.bytes)};
        },
        [](Fields<output_found> it) {
            return Brief{say("sent so far"), grouped(it.sent)};
        },
        [](Fields<input_found> it) {
            return Brief{say("read so far"), grouped(it.received)};
        },
        [&](Fields<feeder_found> it) {
            return Brief{say<"channel">("fed by {channel}", names.channel(it.feeder))};
        },
        [=](Fields<thread_found>) { return by_thread("{thread} found"); },
        [&](Fields<pool_found> it) {
            return Brief{say<"type">("{type} pool counted", names[it.pool]), grouped(it.count)};
        },
        [&](Fields<recorder_noted> it) {
            return Brief{say<"text">("note: {text}", names[it.text])};
        },
        [](Fields<writer_found> it) {
            return Brief{say("writer found"), grouped(it.writes)};
        },
        [](Fields<backlog_found> it) {
            return Brief{say("other tasks"), grouped(it.tasks)};
        },
        [](Fields<files_found> it) {
            return Brief{say("files found"), figure_of(it.bytes)};
        },
        [](Fields<flushes_found> it) {
            return Brief{say("lone flushes"), grouped(it.lone)};
        },
        [](Fields<replies_found> it) {
            return Brief{say("late replies"), grouped(it.writes)};
        },
        [](Fields<turns_found> it) {
            return Brief{say("turns"), grouped(it.turns)};
        },
        [&](Fields<channel_listens>) {
            return Brief{say<"channel">("{channel} listens", names.channel(event.channel))};
        },
        [&](Fields<channel_accepted>) {
            return Brief{say<"channel">("{channel} accepted", names.channel(event.channel))};
        },
        [](Fields<memory_limit_set> it) {
            return Brief{say("direct memory limit"), figure_of(it.bytes)};
        },
        [](Fields<failure_noticed>) { return Brief{say("failure noticed")}; },
        [](Fields<allocation_refused> it) {
            return Brief{say("out of direct memory"), figure_of(it.bytes)};
        },
        [](Fields<time_passed>) { return Brief{say("time passes")}; },
        [](Fields<gap> it) {
            return Brief{say("events lost"), figure_of(it.events)};
        },
    };
}

}  // namespace

Brief brief(const trace::Event& event, const Names& names) {
    using enum trace::EventKind;
    using trace::Fields;
    const std::string message = message_name(event.message);
    const std::string entry = names.entry(event.subject);
    const auto handler = [&] { return names.handler(event.subject); };
    const auto task = [&](Sentence<"task"> row, trace::NameId label) {
        return Brief{row(names.task(label, event.message))};
    };
    const auto pooled = [&](Sentence<"type", "number"> row, trace::NameId pool) {
        return Brief{row(names[pool], event.subject)};
    };
    const auto pointer = [&](const std::string& name, trace::Id target) {
        return Brief{name + " = " + names.entry(target)};
    };

    const trace::Overloads row_of{
        rows_around_a_write(event, names),
        [&](Fields<step> it) {
            return Brief{names[it.text], say<"number">("step {number}", event.subject)};
        },
        [&](Fields<channel_opened>) {
            return Brief{say<"number">("channel {number} opens", event.channel)};
        },
        [&](Fields<marks_set> it) {
            return Brief{say("water marks"), grouped(it.low) + " / " + grouped(it.high)};
        },
        [&](Fields<spin_count_set> it) {
            return Brief{say("spin count"), grouped(it.count)};
        },
        [&](Fields<send_buffer_set> it) {
            return Brief{say("send buffer"), grouped(it.bytes)};
        },
        [&](Fields<handler_added> it) {
            return Brief{say<"handler">("{handler} added", names[it.name])};
        },
        [&](Fields<handler_removed>) {
            return Brief{say<"handler">("{handler} removed", handler())};
        },
        [&](Fields<write_called> it) {
            return Brief{(it.flush ? "writeAndFlush(" : "write(") + message + ")",
                         it.bytes < 0 ? "" : grouped(it.bytes)};
        },
        [&](Fields<flush_called>) { return Brief{"flush()"}; },
        [&](Fields<close_called>) { return Brief{"close()"}; },
        [&](Fields<shutdown_called>) { return Brief{"shutdownOutput()"}; },
        [&](Fields<handler_entered> it) {
            return Brief{handler() + "." + std::string(operation_name(it.operation))};
        },
        [&](Fields<handler_skipped>) {
            return Brief{say<"handler">("{handler} skipped", handler())};
        },
        [&](Fields<message_encoded> it) {
            return Brief{say<"message">("{message} encoded", message), grouped(it.bytes)};
        },
        [&](Fields<message_copied> it) {
            return Brief{say<"message">("{message} copied", message), grouped(it.bytes)};
        },
        [&](Fields<message_freed>) { return Brief{say<"message">("{message} freed", message)}; },
        [&](Fields<promise_done> it) {
            return Brief{event.message == 0 ? say("promise")
                                            : say<"message">("promise of {message}", message),
                         names[it.outcome]};
        },
        [&](Fields<listener_called>) { return Brief{say("listener runs")}; },
        [&](Fields<task_sized> it) {
            return Brief{say<"message">("WriteTask for {message}", message),
                         grouped(it.new_value & std::numeric_limits<std::int32_t>::max())};
        },
        [&](Fields<task_queued> it) { return task("task queued: {task}", it.label); },
        [&](Fields<task_rejected> it) { return task("task rejected: {task}", it.label); },
        [&](Fields<task_started> it) { return task("task starts: {task}", it.label); },
        [&](Fields<task_finished> it) { return task("task ends: {task}", it.label); },
        [&](Fields<loop_woken> it) {
            return Brief{say<"loop">("{loop} wakes", names[it.executor])};
        },
        [&](Fields<loop_asleep> it) {
            return Brief{say<"loop">("{loop} sleeps", names[it.executor])};
        },
        [&](Fields<pool_taken> it) {
            return it.reused ? pooled("{type} #{number} reused", it.pool)
                             : pooled("{type} #{number} allocated", it.pool);
        },
        [&](Fields<pool_returned> it) { return pooled("{type} #{number} returned", it.pool); },
        [&](Fields<pool_dropped> it) { return pooled("{type} #{number} dropped", it.pool); },
        [&](Fields<entry_created>) {
            return Brief{say<"message">("entry for {message}", message)};
        },
        [&](Fields<entry_next_set> it) { return pointer(entry + ".next", it.new_value); },
        [&](Fields<entry_progressed> it) {
            return Brief{say<"entry">("{entry} progresses", entry), grouped(it.new_value)};
        },
        [&](Fields<entry_cancelled>) {
            return Brief{say<"entry">("{entry} found cancelled", entry)};
        },
        [&](Fields<entry_recycled>) {
            return Brief{names.has_message(event.subject)
                             ? say<"entry">("entry of {entry} goes", entry)
                             : say<"entry">("{entry} goes", entry)};
        },
        [&](Fields<flushed_entry_set> it) { return pointer("flushed_entry", it.new_value); },
        [&](Fields<unflushed_entry_set> it) { return pointer("unflushed_entry", it.new_value); },
        [&](Fields<tail_entry_set> it) { return pointer("tail_entry", it.new_value); },
        [&](Fields<flushed_count_set> it) {
            return Brief{say("flushed count"), grouped(it.new_value)};
        },
        [&](Fields<pending_changed> it) { return change_of_count(it, event, entry); },
        [&](Fields<unwritable_changed> it) {
            return Brief{it.new_value != 0 ? words::unwritable : words::writable};
        },
        [&](Fields<writability_fired> it) {
            return Brief{it.posted ? say("writability posted") : say("writability fired")};
        },
        [&](Fields<buffer_detached>) { return Brief{say("buffer detached")}; },
        [&](Fields<flush_deferred>) { return Brief{say("flush left to the selector")}; },
        [&](Fields<flush_forced>) { return Brief{say("forced flush")}; },
        [&](Fields<write_loop_began>) { return Brief{say("doWrite begins")}; },
        [&](Fields<spins_left_set> it) {
            return Brief{say("spins left"),
                         it.new_value < 0 ? say("blocked") : grouped(it.new_value)};
        },
        [&](Fields<gather_limit_set> it) {
            return Brief{say("gather limit"), grouped(it.new_value)};
        },
        [&](Fields<op_write_set> it) {
            return Brief{it.new_value ? say("OP_WRITE set") : say("OP_WRITE cleared")};
        },
        [&](Fields<socket_sent> it) { return call("send", it.offered, it.taken); },
        [&](Fields<socket_sent_file> it) { return call("sendfile", it.offered, it.taken); },
        [&](Fields<peer_read> it) {
            return Brief{say("peer reads"), grouped(it.bytes)};
        },
        [&](Fields<peer_reset>) { return Brief{say("peer resets")}; },
        [&](Fields<output_shut_down>) { return Brief{say("output shut down")}; },
        [&](Fields<socket_closed>) { return Brief{say("socket closed")}; },
        [&](Fields<distances_asked> it) {
            if (it.before_unwritable > 0) {
                return Brief{"bytesBeforeUnwritable()", grouped(it.before_unwritable)};
            }
            return Brief{"bytesBeforeWritable()",
                         it.before_writable < 0 ? say("never") : grouped(it.before_writable)};
        },
        [&](Fields<cancel_refused>) {
            return Brief{say<"message">("cancel of {message}", message), say("refused")};
        }};
    return visit(event, row_of);
}

std::string_view operation_name(trace::Operation operation) {
    using enum trace::Operation;
    switch (operation) {
        case write: return "write";
        case flush: return "flush";
        case close: return "close";
        case active: return "channelActive";
        case inactive: return "channelInactive";
        case unregistered: return "channelUnregistered";
        case read: return "channelRead";
        case read_complete: return "channelReadComplete";
        case writability_changed: return "channelWritabilityChanged";
        case user_event: return "userEventTriggered";
        case exception: break;
    }
    return "exceptionCaught";
}

Words form_name(trace::MessageForm form) {
    switch (form) {
        case trace::MessageForm::direct: return "direct buffer";
        case trace::MessageForm::heap: return "heap buffer";
        case trace::MessageForm::composite: return "composite buffer";
        case trace::MessageForm::file: return "file region";
        case trace::MessageForm::object: break;
    }
    return "object";
}

}  // namespace highwater::text
