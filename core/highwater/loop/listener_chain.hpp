// After the journey: a listener may start the next write, whose listener starts the next.

#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "highwater/loop/event_executor.hpp"

namespace highwater {

/// Internal: where listeners run, and what stops a chain of them from overflowing the stack or
/// keeping a shutdown from ending.
class ListenerChain {
public:
    /// Netty: DefaultPromise.MAX_LISTENER_STACK_DEPTH. Deeper than this, the chain goes on from a
    /// task, and the stack unwinds.
    static constexpr int max_depth = 8;

    /// Runs `listeners` as the next link of this thread's chain, from a task on `executor`.
    static void continue_on(EventExecutor& executor, std::function<void()> listeners);

private:
    using Clock = std::chrono::steady_clock;

    /// After a shutdown every attempt fails at once, so a listener that retries would never stop.
    /// A chain is taken for one of those once it has passed both of these.
    static constexpr std::int64_t most_late_links = 25'000;
    static constexpr std::chrono::seconds longest_late_time{1};

    /// A loop's destructor waits for the listeners that it has set off elsewhere, but only this far
    /// down a chain, which might never end.
    static constexpr std::int64_t links_of_an_errand = 1000;

    [[nodiscard]] ListenerChain extended(bool is_late) const;
    [[nodiscard]] bool is_endless() const;

    static thread_local ListenerChain current_;

    std::int64_t links_ = 0;
    std::int64_t late_links_ = 0;  // Those since its executor began to shut down.
    Clock::time_point late_since_;
};

}  // namespace highwater
