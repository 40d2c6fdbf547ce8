// Beside the journey: the timers of the handlers that watch a write, or hold it back.

#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "highwater/loop/task.hpp"

namespace highwater {

/// Time on an executor's clock, which is virtual in a simulation.
using Nanoseconds = std::chrono::nanoseconds;

/// Names a scheduled task. Timers fire by deadline, and then in the order they were set.
struct Timer {
    Nanoseconds deadline{};
    std::uint64_t serial = 0;

    std::strong_ordering operator<=>(const Timer&) const = default;
};

/// Tasks that wait for their time (Netty: scheduledTaskQueue). Only the executor's own thread may
/// use it. One that comes due joins the ordinary queue, so a busy or blocked loop makes it late.
class TimerQueue {
public:
    // Only the trace uses `executor`, whose text must outlive the queue, and `delay`.
    TimerQueue() = default;
    explicit TimerQueue(std::string_view executor) : executor_(executor) {}
    Timer add(Nanoseconds deadline, TaskPtr task, Nanoseconds delay = {});
    /// Internal: among those with its deadline, `timer` takes the place that `earlier` had.
    [[nodiscard]] Timer succeed(Timer earlier, Timer timer);

    /// False if the timer has come due or was cancelled before.
    bool cancel(Timer timer);

    [[nodiscard]] std::optional<Nanoseconds> next_deadline() const {
        return tasks_.empty() ? std::nullopt : std::optional(tasks_.begin()->first.deadline);
    }

    /// The next task whose time has come, or null.
    [[nodiscard]] TaskPtr take_due(Nanoseconds now);

    void clear();

private:
    struct Waiting {
        TaskPtr task;
        trace::Id trace_id = 0;
    };

    std::string_view executor_;
    std::map<Timer, Waiting> tasks_;
    std::uint64_t last_serial_ = 0;
};

}  // namespace highwater
