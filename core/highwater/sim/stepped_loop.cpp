#include "highwater/sim/stepped_loop.hpp"

#include <utility>

#include "highwater/trace/switch_point.hpp"

namespace highwater::sim {

using trace::EventKind;

SteppedLoop::SteppedLoop(std::string name, const Nanoseconds& clock)
    : EventExecutor(std::move(name)), clock_(clock) {}

// Netty: SingleThreadEventExecutor.execute
bool SteppedLoop::offer(TaskPtr& task, Submit how) {
    trace::switch_point(trace::SharedOperation::enqueue);
    if (shut_down_ || (how != Submit::essential && queue_.size() >= bound_)) {
        trace_rejected(*task, how);
        if (!shut_down_ && !in_event_loop()) {
            wake(/*by_other_thread=*/true);  // Or a queue full of lazy tasks would stay full.
        }
        return false;
    }
    if (on_queued) {
        on_queued(*task);
    }
    trace_queued(*task, how);
    queue_.push_back(std::move(task));

    // Waking a selector is a system call, so only the first task to find it asleep pays for one.
    if (!in_event_loop() && how != Submit::lazy) {
        trace::switch_point(trace::SharedOperation::wake_up);
        wake(/*by_other_thread=*/true);
    }
    return true;
}

bool SteppedLoop::run_one_task() {
    if (queue_.empty()) {
        return false;
    }
    TaskPtr task = std::move(queue_.front());
    queue_.pop_front();
    run(std::move(task));
    return true;
}

void SteppedLoop::queue_due_timers() {
    while (TaskPtr task = timers().take_due(clock_)) {
        trace_queued(*task, Submit::essential);
        queue_.push_back(std::move(task));
    }
}

void SteppedLoop::wake(bool by_other_thread) {
    if (std::exchange(asleep_, false)) {
        trace::emit(EventKind::loop_woken, 0, {name()}, by_other_thread);
        if (by_other_thread && on_wakeup) {
            on_wakeup();
        }
    }
}

void SteppedLoop::sleep_if_idle() {
    if (queue_.empty()) {
        asleep_ = true;
        trace::emit(EventKind::loop_asleep, 0, {name()});
    }
}

void SteppedLoop::discard_tasks() {
    shut_down_ = true;
    queue_.clear();
    timers().clear();
}

}  // namespace highwater::sim
