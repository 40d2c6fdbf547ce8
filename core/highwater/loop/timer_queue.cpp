// Beside the journey: setting timers, and taking those that are due.

#include "highwater/loop/timer_queue.hpp"

#include <algorithm>
#include <utility>

#include "highwater/trace/largest_value.hpp"

namespace highwater {

Timer TimerQueue::add(Nanoseconds deadline, TaskPtr task, Nanoseconds delay) {
    const Timer timer{deadline, ++last_serial_};
    const trace::Id id = trace::next_id(trace::Series::timer);
    tasks_.emplace(timer, Waiting{std::move(task), id});
    trace::emit(trace::EventKind::timer_set, id, executor_,
                std::min(delay / std::chrono::microseconds(1), trace::largest_value));
    return timer;
}

// Netty: ScheduledFutureTask.run. A repeating task goes back into the queue with the id that it
// has.
Timer TimerQueue::succeed(Timer earlier, Timer timer) {
    auto waiting = tasks_.extract(timer);
    waiting.key().serial = earlier.serial;
    return tasks_.insert(std::move(waiting)).position->first;
}

bool TimerQueue::cancel(Timer timer) {
    const auto cancelled = tasks_.extract(timer);
    if (cancelled) {
        trace::emit(trace::EventKind::timer_cancelled, cancelled.mapped().trace_id, executor_);
    }
    return !cancelled.empty();
}

TaskPtr TimerQueue::take_due(Nanoseconds now) {
    if (tasks_.empty() || tasks_.begin()->first.deadline > now) {
        return nullptr;
    }
    Waiting due = std::move(tasks_.begin()->second);
    tasks_.erase(tasks_.begin());
    trace::emit(trace::EventKind::timer_fired, due.trace_id, executor_);
    return std::move(due.task);
}

void TimerQueue::clear() {
    for (const auto& [timer, dropped] : std::exchange(tasks_, {})) {
        trace::emit(trace::EventKind::timer_cancelled, dropped.trace_id, executor_);
    }
}

}  // namespace highwater
