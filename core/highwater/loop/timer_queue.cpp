// Beside the journey: setting timers, and taking those that are due.

#include "highwater/loop/timer_queue.hpp"

#include <utility>

namespace highwater {

Timer TimerQueue::add(Nanoseconds deadline, TaskPtr task) {
    return tasks_.emplace(Timer{deadline, ++last_serial_}, std::move(task)).first->first;
}

bool TimerQueue::cancel(Timer timer) { return !tasks_.extract(timer).empty(); }

TaskPtr TimerQueue::take_due(Nanoseconds now) {
    if (tasks_.empty() || tasks_.begin()->first.deadline > now) {
        return nullptr;
    }
    TaskPtr task = std::move(tasks_.begin()->second);
    tasks_.erase(tasks_.begin());
    return task;
}

void TimerQueue::clear() { std::exchange(tasks_, {}).clear(); }

}  // namespace highwater
