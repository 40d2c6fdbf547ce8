#include "highwater/trace/snapshot.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace highwater::trace {
namespace {

using enum EventKind;

auto position_of(const ChunkedDeque<EntryState>& entries, Id id) {
    // Ids mostly run on without gaps, so a subtraction usually finds the place.
    if (!entries.empty()) {
        const std::size_t guess = id - entries.front().id;
        if (guess < entries.size() && entries[guess].id == id) {
            return entries.begin() + static_cast<std::ptrdiff_t>(guess);
        }
        if (id < entries.front().id || id > entries.back().id) {
            return id < entries.front().id ? entries.begin() : entries.end();
        }
    }
    return std::ranges::lower_bound(entries, id, {}, &EntryState::id);
}

EntryState* entry_to_change(ChannelState& channel, Id id) {
    const auto index = channel.index_of(id);
    return index ? &channel.entries[*index] : nullptr;
}

void append(std::deque<Segment>& segments, Id message, std::int64_t bytes) {
    if (!segments.empty() && segments.back().message == message) {
        add(segments.back().bytes, bytes);
    } else if (bytes > 0) {
        segments.push_back({message, bytes});
    }
}

/// A sound list has each entry passed once. Bytes whose entry a tangled list hides for longer than
/// this allows are shown as belonging to no message.
constexpr std::int64_t hops_per_entry = 4;

/// A system call reports only a count. The bytes are the oldest that were not yet taken.
void take_into_socket(ChannelState& channel, std::int64_t bytes) {
    add(channel.socket.held, bytes);
    add(channel.socket.sent, bytes);
    ++channel.socket.spins_used;
    EntryState* entry = entry_to_change(channel, channel.sending.entry);
    entry = entry != nullptr ? entry : entry_to_change(channel, channel.flushed_entry);
    while (entry != nullptr) {
        const auto share = std::clamp<std::int64_t>(entry->total - entry->accepted, 0, bytes);
        append(channel.socket.segments, entry->message, share);
        entry->accepted += share;
        bytes -= share;
        channel.sending.entry = entry->id;
        if (bytes == 0 || channel.sending.spare_hops == 0) {
            break;
        }
        --channel.sending.spare_hops;
        entry = entry_to_change(channel, entry->next);
    }
    append(channel.socket.segments, 0, bytes);
}

void drain_socket(SocketState& socket, std::int64_t still_held) {
    std::int64_t gone = socket.held;
    add(gone, -still_held);
    socket.held = still_held;
    while (gone > 0 && !socket.segments.empty()) {
        Segment& oldest = socket.segments.front();
        const std::int64_t share = std::clamp<std::int64_t>(oldest.bytes, 0, gone);
        gone -= share;
        oldest.bytes -= share;
        if (oldest.bytes <= 0) {
            socket.segments.pop_front();
        }
    }
}

void enqueue(ExecutorState& executor, TaskState task) {
    task.arrival = executor.queue.empty() ? 0 : executor.queue.back().arrival + 1;
    executor.queue.push_back(task);
    const std::pair key(task.id, task.arrival);
    const bool is_last = executor.arrivals.empty() || executor.arrivals.back() < key;
    executor.arrivals.insert(
        is_last ? executor.arrivals.end() : std::ranges::lower_bound(executor.arrivals, key), key);
}

/// Two threads can be recorded in one order and reach the queue in the other, so the task that
/// starts may be anywhere.
std::optional<TaskState> dequeue(ExecutorState& executor, Id id) {
    auto& queue = executor.queue;
    auto& arrivals = executor.arrivals;
    const auto key = !arrivals.empty() && arrivals.front().first == id
                         ? arrivals.begin()
                         : std::ranges::lower_bound(arrivals, std::pair(id, std::size_t{0}));
    if (key == arrivals.end() || key->first != id) {
        return std::nullopt;
    }
    const auto queued = queue.front().id == id
                            ? queue.begin()
                            : std::ranges::lower_bound(queue, key->second, {}, &TaskState::arrival);
    const TaskState task = *queued;
    queue.erase(queued);
    arrivals.erase(key);
    return task;
}

/// Folds one event into the channel that it names.
class ChannelFold {
public:
    ChannelFold(ChannelState& channel, const Event& event) : channel_(channel), event_(event) {}

    void operator()(Fields<channel_opened> opened) {
        channel_.loop = opened.executor;
        channel_.entry_overhead = opened.entry_overhead;
        channel_.task_overhead = opened.task_overhead;
    }

    void operator()(Fields<marks_set> marks) {
        channel_.low_mark = marks.low;
        channel_.high_mark = marks.high;
    }

    void operator()(Fields<handler_added> added) {
        auto& handlers = channel_.handlers;
        const auto neighbour = std::ranges::find(handlers, added.after, &HandlerState::id);
        handlers.insert(neighbour == handlers.end() ? handlers.begin() : neighbour + 1,
                        {event_.subject, added.name, added.executor});
    }

    void operator()(Fields<handler_removed>) {
        std::erase_if(channel_.handlers, [this](auto each) { return each.id == event_.subject; });
    }

    void operator()(Fields<entry_created> created) {
        if (event_.subject != 0 && entry() == nullptr) {
            channel_.entries.insert(position_of(channel_.entries, event_.subject),
                                    {.id = event_.subject,
                                     .message = event_.message,
                                     .form = created.form,
                                     .total = created.bytes,
                                     .charge = created.charge});
            channel_.sending.spare_hops += hops_per_entry;
        }
    }

    void operator()(Fields<entry_next_set> next) {
        if (EntryState* changed = entry()) {
            changed->next = next.new_value;
        }
    }

    void operator()(Fields<entry_progressed> progress) {
        if (EntryState* changed = entry()) {
            changed->progress = progress.new_value;
        }
    }

    void operator()(Fields<entry_cancelled>) {
        if (EntryState* changed = entry()) {
            changed->cancelled = true;
            changed->total = changed->charge = changed->progress = 0;
        }
    }

    void operator()(Fields<entry_recycled>) {
        if (channel_.index_of(event_.subject)) {
            channel_.entries.erase(position_of(channel_.entries, event_.subject));
        }
    }

    void operator()(Fields<flushed_entry_set> set) {
        if (std::exchange(channel_.flushed_entry, set.new_value) != set.new_value) {
            channel_.sending.entry = 0;
        }
    }

    void operator()(Fields<pending_changed> pending) {
        EntryState* payer = entry();
        add(payer != nullptr ? payer->counted : channel_.pending_in_tasks,
            pending.new_value - pending.old_value);
        channel_.pending = pending.new_value;
    }

    void operator()(Fields<unwritable_changed> word) {
        channel_.unwritable_bits = static_cast<std::uint32_t>(word.new_value);
    }

    template <EventKind Kind>
        requires OneOf<Kind, socket_sent, socket_sent_file>
    void operator()(Fields<Kind> call) {
        socket_.last_call = system_call_of(event_);
        if (call.taken > 0) {
            take_into_socket(channel_, call.taken);
        }
    }

    void operator()(Fields<unflushed_entry_set> set) { channel_.unflushed_entry = set.new_value; }
    void operator()(Fields<tail_entry_set> set) { channel_.tail_entry = set.new_value; }
    void operator()(Fields<flushed_count_set> set) { channel_.flushed_count = set.new_value; }
    void operator()(Fields<buffer_detached>) { channel_.detached = true; }
    void operator()(Fields<spin_count_set> set) { socket_.spin_count = set.count; }
    void operator()(Fields<send_buffer_set> set) { socket_.capacity = set.bytes; }
    void operator()(Fields<write_loop_began>) { socket_.spins_used = 0; }
    void operator()(Fields<gather_limit_set> set) { socket_.gather_limit = set.new_value; }
    void operator()(Fields<op_write_set> set) { socket_.op_write = set.new_value; }
    void operator()(Fields<peer_read> read) { drain_socket(socket_, read.held); }
    void operator()(Fields<peer_reset>) { socket_.reset = true; }
    void operator()(Fields<output_shut_down>) { socket_.output_shut_down = true; }
    void operator()(Fields<socket_closed>) { socket_.closed = true; }

    /// These change nothing.
    template <EventKind Kind>
        requires OneOf<Kind, write_called, flush_called, close_called, shutdown_called,
                       handler_entered, handler_skipped, message_encoded, message_copied,
                       message_freed, promise_done, listener_called, writability_fired,
                       flush_deferred, flush_forced, spins_left_set, distances_asked,
                       cancel_refused>
    void operator()(Fields<Kind>) {}

private:
    EntryState* entry() { return entry_to_change(channel_, event_.subject); }

    ChannelState& channel_;
    SocketState& socket_ = channel_.socket;
    const Event& event_;
};

/// Folds one event into the threads and pools, or hands it on to its channel.
class Fold {
public:
    Fold(Snapshot& snapshot, const Event& event) : snapshot_(snapshot), event_(event) {}

    void operator()(Fields<step> begun) {
        snapshot_.step = event_.subject;
        snapshot_.step_text = begun.text;
    }

    /// A channel that has let go of its buffer counts nothing, whatever the task's size says.
    void operator()(Fields<task_sized> size) {
        const auto channel = snapshot_.channels.find(event_.channel);
        const bool is_charged = channel == snapshot_.channels.end() || !channel->second.detached;
        snapshot_.unqueued_tasks[event_.subject] = {
            .id = event_.subject,
            .channel = event_.channel,
            .message = event_.message,
            .charge = is_charged ? size.new_value & std::numeric_limits<std::int32_t>::max() : 0,
            .flush = size.new_value < 0};
    }

    void operator()(Fields<task_queued> queued) {
        TaskState task = take_task(queued.label);
        task.lazy = queued.lazy;
        enqueue(snapshot_.executors[queued.executor], task);
    }

    void operator()(Fields<task_rejected> rejected) {
        snapshot_.executors.try_emplace(rejected.executor);
        snapshot_.unqueued_tasks.erase(event_.subject);
    }

    void operator()(Fields<task_started> started) {
        ExecutorState& executor = snapshot_.executors[started.executor];
        executor.running = dequeue(executor, event_.subject).value_or(take_task(started.label));
    }

    void operator()(Fields<task_finished> done) { snapshot_.executors[done.executor].running = {}; }
    void operator()(Fields<loop_woken> loop) { snapshot_.executors[loop.executor].asleep = false; }
    void operator()(Fields<loop_asleep> loop) { snapshot_.executors[loop.executor].asleep = true; }

    void operator()(Fields<pool_taken> taken) {
        PoolState& from = pool(taken.pool, taken.owner);
        from.free -= taken.reused ? 1 : 0;
        ++(taken.reused ? from.reused : from.made);
    }

    void operator()(Fields<pool_returned> returned) { ++pool(returned.pool, returned.owner).free; }

    void operator()(Fields<pool_dropped> dropped) {
        PoolState& from = pool(dropped.pool, dropped.owner);
        --from.free;
        ++from.dropped;
    }

    void operator()(auto fields) {
        if (event_.channel != 0) {
            ChannelFold(snapshot_.channels[event_.channel], event_)(fields);
        }
    }

private:
    TaskState take_task(NameId label) {
        TaskState task{event_.subject, label, event_.channel, event_.message};
        if (const auto sized = snapshot_.unqueued_tasks.extract(event_.subject)) {
            task.charge = sized.mapped().charge;
            task.flush = sized.mapped().flush;
        }
        return task;
    }

    PoolState& pool(NameId name, NameId owner) {
        const auto found = std::ranges::find_if(snapshot_.pools, [&](const PoolState& each) {
            return each.pool == name && each.owner == owner;
        });
        return found != snapshot_.pools.end()
                   ? *found
                   : snapshot_.pools.emplace_back(PoolState{name, owner});
    }

    Snapshot& snapshot_;
    const Event& event_;
};

}  // namespace

const EntryState* ChannelState::find_entry(Id id) const {
    const auto index = index_of(id);
    return index ? &entries[*index] : nullptr;
}

std::optional<std::size_t> ChannelState::index_of(Id id) const {
    const auto found = position_of(entries, id);
    if (found == entries.end() || found->id != id) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - entries.begin());
}

void Snapshot::apply(const Event& event) {
    ++events_applied;
    if (event.thread != 0 && std::ranges::find(threads, event.thread) == threads.end()) {
        threads.push_back(event.thread);
    }
    visit(event, Fold(*this, event));
}

}  // namespace highwater::trace
