#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "highwater/loop/event_executor.hpp"

namespace highwater::sim {

/// An executor with no thread of its own: its tasks run only when a Simulation says so.
class SteppedLoop final : public EventExecutor {
public:
    /// `clock` is the simulation's virtual time.
    SteppedLoop(std::string name, const Nanoseconds& clock);

    [[nodiscard]] bool offer(TaskPtr& task, Submit how) override;
    [[nodiscard]] Nanoseconds now() const override { return clock_; }
    [[nodiscard]] bool is_shutting_down() const override { return shut_down_; }

    [[nodiscard]] std::size_t queued_tasks() const { return queue_.size(); }
    [[nodiscard]] bool is_asleep() const { return asleep_; }
    [[nodiscard]] std::optional<Nanoseconds> next_deadline() const {
        return timers().next_deadline();
    }

    /// From now on it rejects a task that finds `tasks` waiting, or (after shut_down) every task.
    void set_queue_bound(std::size_t tasks) { bound_ = tasks; }
    void shut_down() { shut_down_ = true; }

    /// Observers: a task is about to join the queue; another thread has woken the loop.
    std::function<void(const Task&)> on_queued;
    std::function<void()> on_wakeup;

private:
    friend class Simulation;
    friend class World;

    /// False if there was none.
    bool run_one_task();
    void queue_due_timers();
    void wake(bool by_other_thread);
    void sleep_if_idle();
    void discard_tasks();

    const Nanoseconds& clock_;
    std::deque<TaskPtr> queue_;
    std::size_t bound_ = std::numeric_limits<std::size_t>::max();
    bool asleep_ = false;
    bool shut_down_ = false;
};

}  // namespace highwater::sim
