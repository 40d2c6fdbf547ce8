// The middle of step 3 of a write's journey. The writer's thread calls offer(); the loop's own
// thread goes round in go_round(), and finds the task in run_tasks().

#include "highwater/net/event_loop.hpp"

#include <csignal>
#include <stdexcept>
#include <utility>

#include "highwater/net/selector.hpp"
#include "highwater/trace/thread_scope.hpp"

namespace highwater::net {
namespace {

using trace::EventKind;

/// How long tasks may keep the sockets waiting, and how many run between two looks at the clock.
constexpr Nanoseconds task_budget = std::chrono::milliseconds(1);
constexpr int tasks_per_clock_reading = 64;

// sendfile has no MSG_NOSIGNAL. The signal goes to the calling thread, so blocking it on this one
// is enough, and the program's own handling of it stays as it was.
void block_sigpipe() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::shared_ptr<void> signal_at_its_end(std::future<void>& ended) {
    auto signal = std::make_shared<std::promise<void>>();
    ended = signal->get_future();
    return {signal.get(), [signal](void* /*unused*/) { signal->set_value(); }};
}

}  // namespace

EventLoop::EventLoop(const LoopOptions& options)
    : EventExecutor(options.name),
      max_queued_tasks_(options.max_queued_tasks),
      selector_(std::make_unique<Selector>()),
      own_errand_(signal_at_its_end(no_errands_left_)),
      errands_(own_errand_),
      runner_([this, recorder = options.recorder] { go_round(recorder); }) {}

EventLoop::~EventLoop() {
    shutdown();
    await_termination();
    await_errands();
}

void EventLoop::shutdown() {
    if (!shutting_down_.exchange(true)) {
        selector_->wake();
    }
}

void EventLoop::await_termination() {
    if (in_event_loop()) {
        throw std::logic_error("a loop cannot wait for its own end");
    }
    std::call_once(joined_, [this] { runner_.join(); });
}

Errand EventLoop::new_errand() {
    has_sent_errands_ = true;
    return Errand(errands_.lock());
}

// An executor cannot wait, since the errands may be behind it in its own queue.
void EventLoop::await_errands() {
    own_errand_.reset();
    if (has_sent_errands_ && ThreadContext::current().role() != ThreadContext::Role::executor) {
        no_errands_left_.wait();
    }
}

Nanoseconds EventLoop::now() const { return std::chrono::steady_clock::now().time_since_epoch(); }

// Netty: SingleThreadEventExecutor.execute. On the writer's thread, which never waits here. The
// queue has no bound unless one was asked for.
bool EventLoop::offer(TaskPtr& task, Submit how) {
    if (reserve_place(how)) {
        trace_queued(*task, how);
        if (queue_.push(task)) {
            if (how != Submit::lazy) {
                wake_if_asleep();
            }
            return true;
        }
    }
    trace_rejected(*task, how);
    wake_if_asleep();  // Netty does not, and a queue full of lazy tasks then stays full for ever.
    return false;
}

// Relaxed: the flag and the count guard no data. A task that gets past the flag just as the loop
// ends is either run, or refused by the queue.
bool EventLoop::reserve_place(Submit how) {
    if (how != Submit::essential && shutting_down_.load(std::memory_order_relaxed)) {
        return false;
    }
    if (!max_queued_tasks_) {
        return true;
    }
    const bool has_room =
        queued_tasks_.fetch_add(1, std::memory_order_relaxed) < *max_queued_tasks_;
    if (has_room || how == Submit::essential) {
        return true;
    }
    // Lazy writes may fill the queue of a sleeping loop. The flush that they wait for still gets
    // in.
    if (how == Submit::waking && wake_if_asleep()) {
        return true;
    }
    free_place();
    return false;
}

void EventLoop::free_place() {
    if (max_queued_tasks_) {
        queued_tasks_.fetch_sub(1, std::memory_order_relaxed);
    }
}

// Netty: NioEventLoop.wakeup. It is a system call, so only the first to find the loop asleep pays.
bool EventLoop::wake_if_asleep() {
    const bool is_first = asleep_.load() && asleep_.exchange(false);
    if (is_first) {
        trace::emit(EventKind::loop_woken, 0, {name()}, /*by another thread*/ true);
        selector_->wake();
    }
    return is_first;
}

// Netty: NioEventLoop.run. This is the whole life of the loop's thread.
void EventLoop::go_round(trace::Recorder* recorder) {
    const ThreadContext::Scope as_this_executor(thread());
    const trace::ThreadScope traced(recorder, name());
    const Errand errand(errands_.lock());  // For the listeners that it hands to other executors.
    const Errand::Scope on_errand(errand);
    block_sigpipe();
    while (!shutting_down_) {
        select();
        selector_->process_selected();
        queue_due_timers();
        run_tasks();
    }
    finish();
}

// Netty: NioEventLoop.select. The one place where the loop sleeps: until a socket is ready, a timer
// is due, or a writer wakes it. process_selected then serves those sockets.
void EventLoop::select() {
    if (!queue_.is_empty()) {
        selector_->select_now();
        return;
    }
    // We set the flag and then look at the queue; offer() fills the queue and then looks at the
    // flag. Both are sequentially consistent, so at least one of us sees the other.
    trace::emit(EventKind::loop_asleep, 0, {name()});
    asleep_ = true;
    if (!queue_.is_empty() || shutting_down_) {
        selector_->select_now();
    } else {
        const std::optional<Nanoseconds> deadline = timers().next_deadline();
        selector_->select(deadline ? std::optional(*deadline - now()) : std::nullopt);
    }
    if (asleep_.exchange(false)) {
        trace::emit(EventKind::loop_woken, 0, {name()}, /*by another thread*/ false);
    }
}

void EventLoop::queue_due_timers() {
    const Nanoseconds time = now();
    while (TaskPtr timer = timers().take_due(time)) {
        static_cast<void>(offer(timer, Submit::essential));
    }
}

// Netty: SingleThreadEventExecutor.runAllTasks. Here a queued write resumes its journey, in
// WriteTask::run. The budget keeps a busy writer from starving the sockets.
void EventLoop::run_tasks() {
    const Nanoseconds deadline = now() + task_budget;
    do {
        for (int count = 0; count < tasks_per_clock_reading; ++count) {
            TaskPtr task = queue_.pop();
            if (!task) {
                return;
            }
            free_place();
            run(std::move(task));
        }
    } while (now() < deadline);
}

// Netty: confirmShutdown, with no quiet period. Closing queues further tasks, all of them
// essential.
void EventLoop::finish() {
    const Nanoseconds patience = now() + std::chrono::seconds(1);
    do {
        // Accepted writes reach the socket before it closes. But a peer that reads as fast as a
        // handler refills the channel keeps the queue busy for ever.
        do {
            run_tasks();
        } while (!queue_.is_empty() && now() < patience);
        selector_->close_all();
        timers().clear();
    } while (!queue_.close_if_empty());
}

}  // namespace highwater::net
