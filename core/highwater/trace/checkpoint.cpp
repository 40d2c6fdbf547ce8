#include "highwater/trace/checkpoint.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "highwater/trace/statements.hpp"

namespace highwater::trace {
namespace {

using enum EventKind;

// What the channels share

void state_threads(const Statements& state, const Snapshot& snapshot) {
    for (const NameId name : snapshot.threads) {
        const ThreadState& thread = snapshot.thread(name);
        const Statements its = state.on(name);
        its(thread_found, thread.reading);
        its.when(thread.has_ended, thread_ended);
        if (thread.wait) {
            its(wait_began, *thread.wait, thread.is_timed);
        }
        state.when(thread.is_signalled, signal_sent, name);
    }
    for (const auto& [lock, holder] : snapshot.lock_holders) {
        state.on(holder).of(lock)(lock_taken);
    }
    for (const auto& [name, thread] : snapshot.thread_states) {
        state.on(name).of(thread.wanted_lock).when(thread.wanted_lock != 0, lock_wanted);
    }
}

/// Gives what speaks of the task, once it is filled in.
Statements state_task(const Statements& state, const TaskState& task) {
    const Statements its = state.in(task.channel).of(task.id, task.message);
    if (task.weight) {
        its(task_sized, task.charge + (task.flush ? std::numeric_limits<std::int32_t>::min() : 0));
        its.when(*task.weight != not_known, message_weighed, *task.weight);
    }
    return its;
}

void state_executor(const Statements& state, NameId name, const ExecutorState& executor,
                    std::int64_t now_ns) {
    state(loop_found, name, executor.unlisted, executor.asleep);
    if (const auto& task = executor.running) {
        state_task(state, *task)(task_queued, name, task->label, task->lazy);
        state.in(task->channel).of(task->id, task->message)(task_started, name, task->label);
    }
    for (const TaskState& task : executor.queue) {
        state_task(state, task)(task_queued, name, task.label, task.lazy);
    }
    for (const auto& [timer, due_ns] : executor.timers) {
        state.of(timer)(timer_set, name, (due_ns - now_ns) / 1000);
    }
}

void state_verdicts(const Statements& state, EventKind kind, const PoolState& pool,
                    const FilterState& filter) {
    for (auto age = std::min<std::int64_t>(filter.judged, 64) - 1; age >= 0; --age) {
        state(kind, pool.pool, pool.owner, (filter.latest >> age & 1U) != 0);
    }
}

void state_pool(const Statements& state, PoolState pool) {
    for (const auto& [kind, objects] :
         {std::pair(pool_stack_set, pool.stack), std::pair(pool_batch_set, pool.batch),
          std::pair(pool_queue_set, pool.queue)}) {
        state.when(objects.has_value(), kind, pool.pool, pool.owner, objects.value_or(0));
    }
    state_verdicts(state, pool_filtered, pool, pool.filter);
    state_verdicts(state, pool_queue_filtered, pool, pool.queue_filter);
    for (const Tally tally : {Tally::free, Tally::made, Tally::reused, Tally::dropped,
                              Tally::judged, Tally::kept, Tally::queue_judged, Tally::queue_kept}) {
        state.on(pool.owner)(pool_found, pool.pool, tally, pool.count_of(tally));
    }
}

// One channel

void state_identity(const Statements& state, const ChannelState& channel) {
    const Identity& identity = channel.identity;
    state(channel_found, channel.loop, channel.entry_overhead, channel.task_overhead);
    state.when((identity.name | identity.local | identity.remote) != 0, channel_named,
               identity.name, identity.local, identity.remote);
    state.when(identity.listens, channel_listens);
    state.when(identity.listener != 0, channel_accepted, identity.listener);
}

void state_unlisted(const Statements& state, const ChannelState& channel, Aspect aspect,
                    Place place, std::int64_t charge) {
    const Load& load = channel.unlisted.at(static_cast<std::size_t>(place));
    state.when(channel.known.has(aspect), bytes_found, place, load.messages,
               weight_or_unknown(load));
    state.when(charge != 0, charge_found, place, charge);
}

void state_list(const Statements& state, const ChannelState& channel) {
    for (const EntryState& entry : channel.entries) {
        const Statements its = state.of(entry.id, entry.message);
        its(entry_created, entry.form, entry.total, entry.charge);
        its.when(entry.cancelled, entry_cancelled);
        its.when(entry.next != 0, entry_next_set, entry.next);
        // The socket may have taken more than the entry has heard of.
        its.when(entry.accepted != 0, entry_progressed, entry.accepted);
        its.when(entry.progress != entry.accepted, entry_progressed, entry.progress);
        its.when(entry.counted != entry.charge, pending_changed, channel.pending,
                 channel.pending - entry.counted);
    }
    state.when(channel.flushed_entry != 0, flushed_entry_set, channel.flushed_entry);
    state.when(channel.unflushed_entry != 0, unflushed_entry_set, channel.unflushed_entry);
    state.when(channel.tail_entry != 0, tail_entry_set, channel.tail_entry);
    state.when(channel.flushed_count != 0, flushed_count_set, channel.flushed_count);
    state_unlisted(state, channel, Aspect::list, Place::unflushed,
                   channel.unlisted_unflushed_charge);
    state_unlisted(state, channel, Aspect::list, Place::flushed, channel.unlisted_flushed_charge);
}

void state_pipeline(const Statements& state, const ChannelState& channel) {
    // Each write that enters a handler shows that the one before it was kept.
    for (const auto& [message, keeper] : channel.kept_writes) {
        state.of(keeper, message)(handler_entered, Operation::write);
    }
    state.of(channel.in_hand.handler, channel.in_hand.message)
        .when(channel.in_hand.message != 0 || channel.has_secret_holder, handler_entered,
              Operation::write);

    // To name no neighbour is to say that this is the head, and that all the others follow.
    Id neighbour = channel.known.has(Aspect::pipeline) ? 0 : std::numeric_limits<Id>::max();
    std::int64_t in_handlers = 0;
    for (const HandlerState& handler : channel.handlers) {
        const Statements its = state.of(handler.id);
        its(handler_added, handler.name, std::exchange(neighbour, handler.id), handler.executor);
        if (const auto& load = handler.holds) {
            its(handler_holds, load->messages, weight_or_unknown(*load), handler.counted);
        }
        add(in_handlers, handler.counted);
    }
    for (const auto& [leaver, charge] : channel.charges_left) {
        const Statements its = state.of(leaver);
        its(handler_added, 0, std::numeric_limits<Id>::max());
        its(handler_holds, 0, 0, charge);
        its(handler_removed);
        add(in_handlers, charge);
    }
    std::int64_t in_tasks = channel.pending_in_tasks;
    add(in_tasks, -in_handlers);
    state_unlisted(state, channel, Aspect::holdings, Place::handlers, in_handlers);
    state_unlisted(state, channel, Aspect::tasks, Place::tasks, in_tasks);
}

void state_counter(const Statements& state, const ChannelState& channel) {
    state.when(channel.known.has(Aspect::marks), marks_set, channel.low_mark, channel.high_mark);
    state.when(channel.known.has(Aspect::counter), pending_changed, channel.pending,
               channel.pending);
    state.when(channel.known.has(Aspect::writability), unwritable_changed, channel.unwritable_bits,
               channel.unwritable_bits);
    state.when(channel.detached, buffer_detached);
}

void state_send_buffer(const Statements& state, const SocketState& socket) {
    std::int64_t in_segments = 0;
    state.when(socket.segments.empty(), bytes_found, Place::kernel);
    for (const Segment& segment : socket.segments) {
        state.of(0, segment.message)(bytes_found, Place::kernel, 1, segment.bytes);
        add(in_segments, segment.bytes);
    }
    state.when(in_segments != socket.held, peer_read, 0, socket.held);
}

void state_socket(const Statements& state, const ChannelState& channel) {
    const SocketState& socket = channel.socket;
    state.when(socket.capacity != 0, send_buffer_set, socket.capacity);
    state.when(socket.spin_count != 0, spin_count_set, socket.spin_count);
    state.when(socket.gather_limit != 0, gather_limit_set, socket.gather_limit);
    state.when(channel.known.has(Aspect::write_interest), op_write_set, socket.op_write);
    state.when(channel.known.has(Aspect::sends), output_found, socket.sent, socket.spins_used);
    if (const auto& call = socket.last_call) {
        state(call->is_file ? socket_sent_file : socket_sent, call->slices, call->offered,
              call->taken);
    }
    if (channel.known.has(Aspect::kernel)) {
        state_send_buffer(state, socket);
    }
    state.when(socket.peer_holds != not_known || socket.peer_capacity != not_known, peer_holds,
               socket.peer_holds, socket.peer_capacity);
    state.when(socket.reset, peer_reset);
    state.when(socket.output_shut_down, output_shut_down);
    state.when(socket.closed, socket_closed);
}

void state_input(const Statements& state, const ChannelState& channel) {
    const InputState& input = channel.input;
    state.when(channel.known.has(Aspect::reads), auto_read_set, input.auto_read);
    state.when(input.capacity != not_known, receive_buffer_set, input.capacity);
    state(input_found, input.received, input.held, input.waiting);
    state.when(channel.fed_by != 0, feeder_found, channel.fed_by);
}

}  // namespace

std::vector<Event> checkpoint_of(const Snapshot& snapshot) {
    std::vector<Event> events;
    const Statements state(events, {.time_ns = snapshot.time_ns});
    state(checkpoint_began, !snapshot.lacks_executors);
    state.of(snapshot.step).when(snapshot.step != 0, step, snapshot.step_text);
    state.when(snapshot.memory_limit != not_known, memory_limit_set, snapshot.memory_limit);
    for (const auto& [name, executor] : snapshot.executors) {
        state_executor(state, name, executor, snapshot.time_ns);
    }
    for (const auto& [id, task] : snapshot.unqueued_tasks) {
        state_task(state, task);
    }
    state_threads(state, snapshot);
    for (const PoolState& pool : snapshot.pools) {
        state_pool(state, pool);
    }
    for (const auto& [id, channel] : snapshot.channels) {
        state_identity(state.in(id), channel);
        if (channel.gaps_seen == snapshot.gaps) {
            for (const auto part :
                 {state_list, state_pipeline, state_counter, state_socket, state_input}) {
                part(state.in(id), channel);
            }
        }
    }
    state(checkpoint_ended);
    return events;
}

}  // namespace highwater::trace
