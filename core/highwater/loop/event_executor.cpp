#include "highwater/loop/event_executor.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace highwater {
namespace {

using trace::EventKind;

class FunctionTask final : public Task {
public:
    FunctionTask(std::string_view label, std::function<void()> work)
        : label_(label), work_(std::move(work)) {}

    void run() override { work_(); }
    [[nodiscard]] std::string_view label() const override { return label_; }

private:
    std::string_view label_;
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

void EventExecutor::execute(std::function<void()> work) {
    if (!post("task", Submit::waking, std::move(work))) {
        std::rethrow_exception(rejection());
    }
}

bool EventExecutor::post(std::string_view label, Submit how, std::function<void()> work) {
    TaskPtr task(new FunctionTask(label, std::move(work)));
    return offer(task, how);
}

Cause EventExecutor::rejection() const {
    return make_error(ErrorKind::rejected, name() + " has shut down, or its task queue is full");
}

Timer EventExecutor::schedule(Nanoseconds delay, std::function<void()> work) {
    if (!in_event_loop()) {
        throw std::logic_error("a timer must be set on its executor's own thread");
    }
    const Nanoseconds start = now();
    return timers_.add(start + std::clamp(delay, Nanoseconds::zero(), Nanoseconds::max() - start),
                       TaskPtr(new FunctionTask("timer", std::move(work))));
}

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
    run_safely(*task);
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
