// What all executors share: turning a function into a task, and running one. A WriteTask (step 3
// of the journey) is a task already; a flush from another thread (step 6) is made into one here.

#include "highwater/loop/event_executor.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace highwater {
namespace {

using trace::EventKind;

/// A lambda as a task. In Java it would be a Runnable already.
class FunctionTask final : public Task {
public:
    FunctionTask(std::string_view label, std::function<void()> work)
        : label_(label), work_(std::move(work)) {}

    void run() override {
        const HandlerLease::Scope leased(lease_);
        work_();
    }
    [[nodiscard]] std::string_view label() const override { return label_; }

private:
    std::string_view label_;
    HandlerLease lease_ = HandlerLease::current();
    std::function<void()> work_;
};

void run_safely(Task& task) noexcept {
    try {
        task.run();
    } catch (...) {
        warn("a task threw", std::current_exception());
    }
}

}  // namespace

EventExecutor::EventExecutor(std::string name)
    : thread_(std::move(name), ThreadContext::Role::executor) {}

// Netty: SingleThreadEventExecutor.execute. It queues even on its own thread, so work is never
// run inside its caller.
void EventExecutor::execute(std::function<void()> work) {
    if (!post("task", Submit::waking, std::move(work))) {
        std::rethrow_exception(rejection());
    }
}

bool EventExecutor::post(std::string_view label, Submit how, std::function<void()> work) {
    TaskPtr task(new FunctionTask(label, std::move(work)));
    return offer(task, how);
}

// Netty logs such work and drops it, and whoever waits for it then hangs.
void EventExecutor::post_or_run(std::string_view label, std::function<void()> work) {
    TaskPtr task(new FunctionTask(label, std::move(work)));
    if (!offer(task, Submit::essential)) {
        run_leftover(std::move(task));
    }
}

// Only the first to arrive does the work. So a leftover that leads to another does not nest.
void EventExecutor::run_leftover(TaskPtr task) {
    std::unique_lock lock(leftovers_mutex_);
    leftovers_.push_back(std::move(task));
    if (std::exchange(is_running_leftovers_, true)) {
        return;
    }
    while (!leftovers_.empty()) {
        TaskPtr next = std::move(leftovers_.front());
        leftovers_.pop_front();
        lock.unlock();
        run_safely(*next);
        next.reset();
        lock.lock();
    }
    is_running_leftovers_ = false;
}

Cause EventExecutor::rejection() const {
    return make_error(ErrorKind::rejected, name() + " has shut down, or its task queue is full");
}

// Netty: AbstractScheduledEventExecutor.schedule. Netty also takes it from other threads, as a
// task. Here the caller posts that task, and the timers need no lock.
Timer EventExecutor::schedule(Nanoseconds delay, std::function<void()> work) {
    if (!in_event_loop()) {
        throw std::logic_error("a timer must be set on its executor's own thread");
    }
    const Nanoseconds start = now();
    delay = std::clamp(delay, Nanoseconds::zero(), Nanoseconds::max() - start);
    return timers_.add(start + delay, TaskPtr(new FunctionTask("timer", std::move(work))), delay);
}

// Netty: AbstractEventExecutor.safeExecute. On the executor's thread. For a WriteTask it calls
// WriteTask::run, and as `task` then goes out of scope, WriteTask::dispose.
void EventExecutor::run(TaskPtr task) const noexcept {
    if (trace::enabled()) {
        run_traced(std::move(task));
    } else {
        run_safely(*task);
    }
}

void EventExecutor::run_traced(TaskPtr task) const noexcept {
    const trace::Frame frame("EventExecutor::run", task->trace_about);
    const trace::Id id = task->trace_id;
    const std::string_view label = task->label();
    trace::emit(EventKind::task_started, id, {name()}, label);
    if (const char* function = task->frame_name()) {
        const trace::Frame running(function);
        run_safely(*task);
    } else {
        run_safely(*task);
    }
    task.reset();
    trace::emit(EventKind::task_finished, id, {name()}, label);
}

void EventExecutor::trace_offer(Task& task, EventKind kind, Submit how) const {
    if (task.trace_id == 0) {
        task.trace_id = trace::next_id(trace::Series::task);
    }
    task.trace_about = {trace::current_channel(), trace::current_message()};
    trace::emit(kind, task.trace_id, {name()}, task.label(),
                kind == EventKind::task_queued && how == Submit::lazy);
}

}  // namespace highwater
