#include "highwater/trace/snapshot.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "highwater/trace/channel_fold.hpp"

namespace highwater::trace {
namespace {

using enum EventKind;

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

void note_verdict(FilterState& filter, bool kept) {
    ++filter.judged;
    filter.kept += kept ? 1 : 0;
    filter.latest = filter.latest << 1U | (kept ? 1U : 0U);
}

/// Folds one event into the executors, threads and pools, or hands it on to its channel.
class Fold {
public:
    Fold(Snapshot& snapshot, const Event& event) : snapshot_(snapshot), event_(event) {}

    void operator()(Fields<step> begun) {
        snapshot_.step = event_.subject;
        snapshot_.step_text = begun.text;
    }

    // Executors

    /// A channel that has let go of its buffer counts nothing, whatever the task's size says.
    void operator()(Fields<task_sized> size) {
        TaskState& task = write_task();
        const bool is_charged = !snapshot_.channel(event_.channel).detached;
        task.charge = is_charged ? size.new_value & std::numeric_limits<std::int32_t>::max() : 0;
        task.flush = size.new_value < 0;
    }

    void operator()(Fields<message_weighed> weighed) {
        write_task().weight = weighed.bytes;
        pass_on(weighed);
    }

    void operator()(Fields<task_queued> queued) {
        TaskState task = take_task(queued.label);
        task.lazy = queued.lazy;
        enqueue(executor(queued.executor), task);
        count_load(task, 1);
    }

    void operator()(Fields<task_rejected> rejected) {
        executor(rejected.executor);
        snapshot_.unqueued_tasks.erase(event_.subject);
    }

    void operator()(Fields<task_started> started) {
        ExecutorState& runner = executor(started.executor);
        runner.running = dequeue(runner, event_.subject);
        if (runner.running) {
            count_load(*runner.running, -1);
            return;
        }
        runner.running = take_task(started.label);
        runner.unlisted -= runner.unlisted > 0 ? 1 : 0;
        if (event_.message != 0 && snapshot_.channels.contains(event_.channel)) {
            ChannelFold(channel(), event_).take_unlisted(Place::tasks);
        }
    }

    void operator()(Fields<task_finished> done) { executor(done.executor).running = {}; }
    void operator()(Fields<loop_woken> loop) { executor(loop.executor).asleep = false; }
    void operator()(Fields<loop_asleep> loop) { executor(loop.executor).asleep = true; }

    void operator()(Fields<timer_set> timer) {
        constexpr std::int64_t latest = std::numeric_limits<std::int64_t>::max();
        const std::int64_t room_us = (latest - std::max<std::int64_t>(event_.time_ns, 0)) / 1000;
        executor(timer.executor).timers[event_.subject] =
            event_.time_ns + 1000 * std::clamp<std::int64_t>(timer.delay_us, 0, room_us);
    }

    template <EventKind Kind>
        requires OneOf<Kind, timer_fired, timer_cancelled>
    void operator()(Fields<Kind> timer) {
        executor(timer.executor).timers.erase(event_.subject);
    }

    // Threads

    void operator()(Fields<lock_wanted>) { thread().wanted_lock = event_.subject; }
    void operator()(Fields<lock_released>) { snapshot_.lock_holders.erase(event_.subject); }
    void operator()(Fields<wait_ended>) { thread() = {.wait = {}, .reading = thread().reading}; }
    void operator()(Fields<thread_ended>) { thread() = {.wait = {}, .has_ended = true}; }
    void operator()(Fields<thread_acted>) {}

    void operator()(Fields<lock_taken>) {
        thread().wanted_lock = 0;
        if (event_.subject != 0) {
            snapshot_.lock_holders[event_.subject] = event_.thread;
        }
    }

    void operator()(Fields<wait_began> wait) {
        thread() = {.wait = wait.cause, .is_timed = wait.timed, .reading = thread().reading};
    }

    void operator()(Fields<signal_sent> signal) {
        if (const auto woken = snapshot_.thread_states.find(signal.woken);
            woken != snapshot_.thread_states.end()) {
            woken->second.is_signalled = woken->second.wait.has_value();
        }
    }

    // One channel feeds another if a thread writes to that one in the middle of a read.

    void operator()(Fields<socket_received> read) {
        thread().reading = event_.channel;
        pass_on(read);
    }

    void operator()(Fields<handler_entered> entered) {
        if (entered.operation == Operation::read_complete) {
            thread().reading = 0;
        }
        pass_on(entered);
    }

    void operator()(Fields<write_called> call) {
        pass_on(call);
        const Id source = snapshot_.thread(event_.thread).reading;
        if (source != 0 && source != event_.channel && event_.channel != 0) {
            channel().fed_by = source;
        }
    }

    // Pools

    void operator()(Fields<pool_taken> taken) {
        PoolState& from = pool(taken);
        from.free -= taken.reused ? 1 : 0;
        ++(taken.reused ? from.reused : from.made);
    }

    void operator()(Fields<pool_dropped> dropped) {
        PoolState& from = pool(dropped);
        --from.free;
        ++from.dropped;
    }

    void operator()(Fields<pool_returned> returned) { ++pool(returned).free; }
    void operator()(Fields<pool_stack_set> set) { pool(set).stack = set.objects; }
    void operator()(Fields<pool_batch_set> set) { pool(set).batch = set.objects; }
    void operator()(Fields<pool_queue_set> set) { pool(set).queue = set.objects; }
    void operator()(Fields<pool_filtered> it) { note_verdict(pool(it).filter, it.kept); }
    void operator()(Fields<pool_queue_filtered> it) {
        note_verdict(pool(it).queue_filter, it.kept);
    }

    // Beginnings and gaps

    void operator()(Fields<checkpoint_began>) { snapshot_.in_checkpoint = true; }
    void operator()(Fields<checkpoint_ended>) { snapshot_.in_checkpoint = false; }

    void operator()(Fields<channel_opened> opened) {
        if (event_.channel != 0) {
            ChannelState& fresh = snapshot_.channels[event_.channel];
            fresh.known = snapshot_.recorded;
            fresh.gaps_seen = snapshot_.gaps;
        }
        pass_on(opened);
    }

    void operator()(Fields<channel_found> found) {
        forget_channel();
        pass_on(found);
    }

    void operator()(Fields<loop_found> found) {
        ExecutorState& loop = executor(found.executor);
        for (const TaskState& task : loop.queue) {
            count_load(task, -1);
        }
        loop = {.queue = {},
                .running = {},
                .asleep = found.asleep,
                .arrivals = {},
                .unlisted = std::max(found.tasks, not_known)};
    }

    /// The channels are many, and so each finds out for itself, from `gaps`.
    void operator()(Fields<gap>) {
        if (event_.channel != 0) {
            return forget_channel();
        }
        snapshot_.lacks_events = true;
        ++snapshot_.gaps;
        snapshot_.executors.clear();
        snapshot_.unqueued_tasks.clear();
        snapshot_.pools.clear();
        snapshot_.loads_in_tasks.clear();
        snapshot_.thread_states.clear();
        snapshot_.lock_holders.clear();
    }

    void operator()(auto fields) { pass_on(fields); }

private:
    void pass_on(auto fields) {
        if (event_.channel != 0) {
            ChannelFold(channel(), event_)(fields);
        }
    }

    /// One that was never seen to open, or not since a gap, is unknown.
    ChannelState& channel() {
        const auto [found, is_new] = snapshot_.channels.try_emplace(event_.channel);
        if (is_new || found->second.gaps_seen != snapshot_.gaps) {
            forget_channel();
        }
        return found->second;
    }

    void forget_channel() {
        if (event_.channel != 0) {
            snapshot_.lacks_events = true;
            ChannelState& known = snapshot_.channels[event_.channel];
            known = unknown_channel(known, snapshot_.gaps);
        }
    }

    ExecutorState& executor(NameId name) {
        const auto found = snapshot_.executors.find(name);
        return found != snapshot_.executors.end()
                   ? found->second
                   : snapshot_.executors.emplace(name, snapshot_.executor(name)).first->second;
    }

    ThreadState& thread() { return snapshot_.thread_states[event_.thread]; }

    TaskState& write_task() {
        const TaskState fresh{.id = event_.subject,
                              .channel = event_.channel,
                              .message = event_.message,
                              .weight = not_known};
        return snapshot_.unqueued_tasks.try_emplace(event_.subject, fresh).first->second;
    }

    TaskState take_task(NameId label) {
        TaskState task{event_.subject, label, event_.channel, event_.message};
        if (const auto sized = snapshot_.unqueued_tasks.extract(event_.subject)) {
            task.charge = sized.mapped().charge;
            task.flush = sized.mapped().flush;
            task.weight = sized.mapped().weight;
        }
        return task;
    }

    void count_load(const TaskState& task, int sign) {
        if (task.weight) {
            Load& load = snapshot_.loads_in_tasks[task.channel];
            if ((load += Load::of(sign, *task.weight)).messages == 0) {
                snapshot_.loads_in_tasks.erase(task.channel);
            }
        }
    }

    PoolState& pool(auto fields) {
        const auto found = std::ranges::find_if(snapshot_.pools, [&](const PoolState& each) {
            return each.pool == fields.pool && each.owner == fields.owner;
        });
        return found != snapshot_.pools.end()
                   ? *found
                   : snapshot_.pools.emplace_back(PoolState{fields.pool, fields.owner});
    }

    Snapshot& snapshot_;
    const Event& event_;
};

}  // namespace

Load Load::of(std::int64_t messages, std::int64_t bytes) {
    return bytes < 0 ? Load{messages, 0, messages} : Load{messages, messages < 0 ? -bytes : bytes};
}

Load& Load::operator+=(const Load& other) {
    add(messages, other.messages);
    add(bytes, other.bytes);
    add(unweighed, other.unweighed);
    return *this;
}

const ChannelState& Snapshot::channel(Id id) const {
    static const ChannelState unseen = unknown_channel({}, 0);
    const auto found = channels.find(id);
    return found != channels.end() && found->second.gaps_seen == gaps ? found->second : unseen;
}

const ExecutorState& Snapshot::executor(NameId name) const {
    static const ExecutorState unused;
    static const ExecutorState unseen{
        .queue = {}, .running = {}, .arrivals = {}, .unlisted = not_known};
    const auto found = executors.find(name);
    if (found != executors.end()) {
        return found->second;
    }
    return lacks_events || !recorded.has(Aspect::tasks) ? unseen : unused;
}

const ThreadState& Snapshot::thread(NameId name) const {
    static const ThreadState free_to_run;
    const auto found = thread_states.find(name);
    return found != thread_states.end() ? found->second : free_to_run;
}

NameId Snapshot::blocker_of(NameId name) const {
    const auto holder = lock_holders.find(thread(name).wanted_lock);
    return holder != lock_holders.end() ? holder->second : 0;
}

void Snapshot::apply(const Event& event) {
    ++events_applied;
    time_ns = event.time_ns;
    if (event.thread != 0 && std::ranges::find(threads, event.thread) == threads.end()) {
        threads.push_back(event.thread);
    }
    visit(event, Fold(*this, event));
}

}  // namespace highwater::trace
