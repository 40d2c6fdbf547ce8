// The far side of step 3 of the journey: the thread to which a task is handed. net/event_loop.cpp
// is the real one, and sim/stepped_loop.cpp the one that lessons use.

#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "highwater/loop/error.hpp"
#include "highwater/loop/keep_alive.hpp"
#include "highwater/loop/task.hpp"
#include "highwater/loop/timer_queue.hpp"
#include "highwater/pool/thread_context.hpp"

namespace highwater {

/// How a task is queued. Netty has the first two, as execute and lazyExecute.
enum class Submit : std::uint8_t {
    /// Queues the task and wakes the executor if it sleeps.
    waking,
    /// Only queues it. On a sleeping event loop it waits until something else wakes the loop.
    lazy,
    /// Waking, and exempt from the queue's bound. For listeners, events and the steps of a close:
    /// Netty drops those when the queue is full, and whoever waits for them then hangs.
    essential,
};

/// Netty: EventExecutor. One thread that runs tasks in the order they were queued. An event loop
/// is an executor that also watches sockets. It must outlive the channels and promises that use it.
class EventExecutor {
public:
    virtual ~EventExecutor() = default;
    EventExecutor(const EventExecutor&) = delete;
    EventExecutor& operator=(const EventExecutor&) = delete;

    [[nodiscard]] const std::string& name() const { return thread_.name(); }

    /// Whether the caller is on this executor's thread.
    [[nodiscard]] bool in_event_loop() const { return ThreadContext::is_current(thread_id_); }

    /// Queues `work`, from any thread. Throws Error (rejected) if the queue is full or the
    /// executor has shut down. An exception from `work` is only reported as a warning.
    void execute(std::function<void()> work);

    /// Runs `work` after `delay`. REQUIRES, for both: in_event_loop().
    Timer schedule(Nanoseconds delay, std::function<void()> work);
    /// Internal: the same for the next round of a repeating timer, which keeps its place in line.
    Timer schedule_again(Timer last_round, Nanoseconds delay, std::function<void()> work) {
        const Timer timer = schedule(delay, std::move(work));
        return last_round == Timer{} ? timer : timers_.succeed(last_round, timer);
    }
    /// False if it is too late: the timer has run, or is in the task queue and will.
    bool cancel(Timer timer) { return timers_.cancel(timer); }

    [[nodiscard]] virtual Nanoseconds now() const = 0;

    // The rest is internal.

    /// Takes the task and returns true, or rejects it and leaves it with the caller.
    [[nodiscard]] virtual bool offer(TaskPtr& task, Submit how) = 0;

    /// The same for a function. REQUIRES: `label` is a string literal.
    bool post(std::string_view label, Submit how, std::function<void()> work);

    /// The same for work that must be done even if the executor has ended. It then runs on the
    /// threads that bring it, still in order and one piece at a time.
    void post_or_run(std::string_view label, std::function<void()> work);

    [[nodiscard]] virtual bool is_shutting_down() const { return false; }

    /// For work that goes to another executor on behalf of one of this loop's channels.
    [[nodiscard]] virtual Errand new_errand() { return {}; }

    /// Keeps the executor in memory after its end, so that it can still reject tasks. Null unless
    /// a group has made it: any other goes when its creator says.
    [[nodiscard]] std::shared_ptr<void> keep_alive() const { return self_.lock(); }
    void set_self(std::weak_ptr<void> self) { self_ = std::move(self); }

    /// The error to fail an operation with, when its task was rejected.
    [[nodiscard]] Cause rejection() const;

protected:
    explicit EventExecutor(std::string name);

    /// An implementation calls one of these for each offer, before the task can start.
    void trace_queued(Task& task, Submit how) const {
        if (trace::enabled()) {
            trace_offer(task, trace::EventKind::task_queued, how);
        }
    }
    void trace_rejected(Task& task, Submit how) const {
        if (trace::enabled()) {
            trace_offer(task, trace::EventKind::task_rejected, how);
        }
    }

    /// A task that throws must not end the loop.
    void run(TaskPtr task) const noexcept;

    [[nodiscard]] ThreadContext& thread() { return thread_; }
    [[nodiscard]] TimerQueue& timers() { return timers_; }
    [[nodiscard]] const TimerQueue& timers() const { return timers_; }

private:
    void run_leftover(TaskPtr task);
    [[gnu::noinline]] void run_traced(TaskPtr task) const noexcept;
    [[gnu::noinline]] void trace_offer(Task& task, trace::EventKind kind, Submit how) const;

    ThreadContext thread_;
    ThreadContext::Id thread_id_ = thread_.id();
    TimerQueue timers_{thread_.name()};
    std::weak_ptr<void> self_;

    std::mutex leftovers_mutex_;  // Guards the two below.
    std::deque<TaskPtr> leftovers_;
    bool is_running_leftovers_ = false;
};

}  // namespace highwater
