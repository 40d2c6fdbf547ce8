// The real thread behind steps 4 to 9 of a write's journey.

#pragma once

#include <atomic>
#include <cstddef>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "highwater/loop/event_executor.hpp"
#include "highwater/net/task_queue.hpp"

namespace highwater::trace {
class Recorder;
}  // namespace highwater::trace

namespace highwater::net {

class Selector;

struct LoopOptions {
    std::string name = "loop";
    /// A task that finds this many waiting is rejected. With none, the queue has no bound.
    std::optional<std::size_t> max_queued_tasks{};
    /// Traces all that the loop's thread does. It must outlive the loop.
    trace::Recorder* recorder = nullptr;
};

/// Netty: NioEventLoop. A thread that goes round and round:
///
///     sleep, unless there are tasks --> serve the sockets that are ready --> run timers and tasks
///
/// It must outlive its channels' last use, and every call that other threads make to it. Handlers
/// on executors of their own are seen to by the destructor.
class EventLoop final : public EventExecutor {
public:
    /// Starts the thread.
    explicit EventLoop(const LoopOptions& options = {});
    /// shutdown() and await_termination(). Then, unless it runs on an executor, it waits until its
    /// channels' handlers have heard the last of them on their own executors.
    ~EventLoop() override;

    /// From any thread, and without waiting. From now on new work is rejected. The loop runs the
    /// tasks that it has accepted, closes its channels and servers, drops its timers, and ends.
    void shutdown();
    /// Blocks until the thread has ended. On the loop itself it throws std::logic_error.
    void await_termination();

    [[nodiscard]] Nanoseconds now() const override;

    // The rest is internal.

    [[nodiscard]] bool offer(TaskPtr& task, Submit how) override;
    [[nodiscard]] bool is_shutting_down() const override { return shutting_down_; }
    [[nodiscard]] Errand new_errand() override;
    /// The destructor's last wait. REQUIRES: the thread has ended.
    void await_errands();
    [[nodiscard]] Selector& selector() const { return *selector_; }

private:
    [[nodiscard]] bool reserve_place(Submit how);
    void free_place();
    /// True if this call woke it.
    bool wake_if_asleep();

    void go_round(trace::Recorder* recorder);
    void select();
    void queue_due_timers();
    void run_tasks();
    void finish();

    const std::optional<std::size_t> max_queued_tasks_;
    const std::unique_ptr<Selector> selector_;
    std::atomic<bool> shutting_down_{false};

    TaskQueue queue_;
    alignas(cache_line_bytes) std::atomic<bool> asleep_{false};
    std::atomic<std::size_t> queued_tasks_{0};  // Counted only if there is a bound.

    // All errands share one pointer, whose end makes the future ready.
    std::future<void> no_errands_left_;
    std::shared_ptr<void> own_errand_;
    const std::weak_ptr<void> errands_;
    std::atomic<bool> has_sent_errands_{false};

    std::once_flag joined_;
    std::thread runner_;
};

}  // namespace highwater::net
