// The end of step 8 of the journey: the promise completes, and its listeners run.

#include "highwater/loop/promise_state.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "highwater/loop/event_executor.hpp"
#include "highwater/loop/listener_chain.hpp"
#include "highwater/pool/recycler.hpp"
#include "highwater/trace/switch_point.hpp"

namespace highwater {
namespace {

using trace::EventKind;

constinit Recycler<PromiseState> promise_recycler("Promise", {.ratio = 1, .spares = 4096});

// Netty: DefaultPromise.notifyListener0. One that throws must not stop the others, or the write
// loop beneath them.
void call_listener(const auto& listener, const auto&... arguments) {
    const HandlerLease::Scope leased(listener.lease);
    try {
        listener.function(arguments...);
    } catch (...) {
        warn("a listener threw", std::current_exception());
    }
}

}  // namespace

// On the writer's thread. Java makes a new promise each time, which costs it next to nothing.
Ref<PromiseState> PromiseState::make(EventExecutor& executor, PromiseOwner* owner) {
    PromiseState* state = promise_recycler.get(RecyclerPolicy::modern).detach();
    state->revive();
    // Relaxed: no other thread has the promise yet.
    state->word_.store(0, std::memory_order_relaxed);
    state->owner.store(owner, std::memory_order_relaxed);
    state->executor_ = &executor;
    state->is_void = false;
    state->trace_about = {};
    return Ref<PromiseState>::adopt(state);
}

// On the thread that drops the last copy. Most promises have nothing to clear.
void PromiseState::deallocate() noexcept {
    const std::uint32_t word = word_.load(std::memory_order_relaxed);  // Nobody else has it now.
    if ((word & observed) != 0 || status_in(word) == Status::failed) {
        forget();
    }
    ObjectPool::give_back(*this);
}

void PromiseState::forget() {
    cause_ = nullptr;
    listeners_.clear();
    progress_listeners_.clear();
    is_heard_of_ = false;
}

// Netty: DefaultPromise.setValue0. The writer may cancel just as the loop flushes, and the
// compare-and-set lets only one of them win. Returns the word as it was, or nothing if the status
// is already past `latest_allowed`.
std::optional<std::uint32_t> PromiseState::advance(Status latest_allowed, Status next) {
    std::uint32_t word = word_.load();
    while (status_in(word) <= latest_allowed) {
        const std::uint32_t advanced = (word & observed) | static_cast<std::uint32_t>(next);
        if (word_.compare_exchange_weak(word, advanced)) {
            return word;
        }
    }
    return std::nullopt;
}

bool PromiseState::set_uncancellable() {
    return advance(Status::pending, Status::uncancellable) || status() != Status::cancelled;
}

bool PromiseState::succeed() {
    return complete(/*latest_allowed=*/Status::uncancellable, Status::succeeded);
}

// Java stores status and cause in one reference. Here they are two fields, hence two steps.
bool PromiseState::fail(const Cause& cause) {
    if (!advance(Status::uncancellable, Status::failing)) {
        return false;
    }
    cause_ = cause;
    return complete(Status::failing, Status::failed);
}

bool PromiseState::cancel() { return complete(Status::pending, Status::cancelled); }

bool PromiseState::complete(Status latest_allowed, Status outcome) {
    const std::optional<std::uint32_t> before = advance(latest_allowed, outcome);
    if (!before) {
        return false;
    }
    if (trace::enabled() && trace_about.message != 0) {
        trace_outcome(outcome);
    }
    if ((*before & observed) != 0) {  // Somebody listens or waits.
        notify_listeners();
    }
    return true;
}

void PromiseState::trace_outcome(Status outcome) const {
    const trace::Frame frame("PromiseState::complete", trace_about);
    const ErrorKind failure = outcome == Status::failed ? kind_of(cause_) : ErrorKind::cancelled;
    trace::emit(EventKind::promise_done, 0, outcome == Status::succeeded ? "ok" : name_of(failure));
}

void PromiseState::trace_failure_noticed() {
    std::unique_lock lock(mutex_);
    if (trace_about.message != 0 && !std::exchange(is_heard_of_, true)) {
        lock.unlock();
        const trace::Frame frame("Promise::cause", trace_about);
        trace::emit(EventKind::failure_noticed);
    }
}

// Netty: DefaultPromise.addListener. On any thread, and often after the loop has finished the
// write.
void PromiseState::add_listener(Promise::Listener listener) {
    {
        const std::scoped_lock lock(mutex_);
        listeners_.push_back({HandlerLease::current(), std::move(listener)});
    }
    // The status and the `observed` bit share a word. So either we see that it is done, or the
    // thread that completes it sees that there is a listener.
    if (status_in(word_.fetch_or(observed)) >= Status::succeeded) {
        notify_listeners();
    }
}

// Netty: DefaultPromise.notifyListeners. The loop comes here as it completes a write, and calls the
// listeners at once, in the middle of the write loop. A writer that adds one too late comes here as
// well, and sends it to the loop as a task.
void PromiseState::notify_listeners() {
    {
        const std::scoped_lock lock(mutex_);
        completed_.notify_all();
        if (listeners_.empty()) {
            return;
        }
    }
    const trace::Frame frame("PromiseState::notify_listeners", trace_about);
    const Ref<PromiseState> self(*this);  // A listener may drop every other reference.
    int& depth = ThreadContext::current().nested_listeners;
    if (executor_->in_event_loop() && depth < ListenerChain::max_depth) {
        ++depth;
        notify_listeners_now();
        --depth;
    } else {
        ListenerChain::continue_on(*executor_, [self] { self->notify_listeners_now(); });
    }
}

// Netty: DefaultPromise.notifyListenersNow. On the promise's executor, and outside the lock, since
// a listener may do anything.
void PromiseState::notify_listeners_now() {
    const Promise promise(*this);
    std::unique_lock lock(mutex_);
    if (std::exchange(notifying_, true)) {
        return;  // A listener has added another. The call further up the stack will find it.
    }
    is_heard_of_ = true;
    while (!listeners_.empty()) {
        auto batch = std::exchange(listeners_, {});
        lock.unlock();
        for (const auto& listener : batch) {
            const trace::Frame frame("listener", trace_about);
            if (trace_about.message != 0) {
                trace::emit(EventKind::listener_called);
            }
            trace::focus(0);  // What it writes is a new message.
            call_listener(listener, promise);
        }
        batch.clear();
        lock.lock();
    }
    notifying_ = false;
}

void PromiseState::add_progress_listener(Promise::ProgressListener listener) {
    const std::scoped_lock lock(mutex_);
    progress_listeners_.push_back({HandlerLease::current(), std::move(listener)});
    word_.fetch_or(observed);
}

// Netty: DefaultProgressivePromise.tryProgress. On the loop, after each system call. Java has a
// class of its own for it; here any promise can report progress.
bool PromiseState::report_progress(ByteCount sent, ByteCount total) {
    const std::uint32_t word = word_.load();
    if (status_in(word) >= Status::succeeded || sent < 0 || (total >= 0 && sent > total)) {
        return false;
    }
    if ((word & observed) != 0) {
        notify_progress_listeners(sent, total);
    }
    return true;
}

void PromiseState::notify_progress_listeners(ByteCount sent, ByteCount total) {
    std::unique_lock lock(mutex_);
    if (progress_listeners_.empty()) {
        return;
    }
    // It works on a copy, because a listener may close the channel and so end this promise.
    auto notify = [listeners = progress_listeners_, sent, total] {
        const trace::Frame frame("progress listener", {.message = trace::no_message});
        for (const auto& listener : listeners) {
            call_listener(listener, sent, total);
        }
    };
    lock.unlock();
    if (executor_->in_event_loop()) {
        notify();
    } else {
        executor_->post("progress", Submit::essential, std::move(notify));
    }
}

// Netty: DefaultPromise.await. A loop that waited here could never do the write that it waits for.
// Netty throws BlockingOperationException.
void PromiseState::await(std::optional<std::chrono::nanoseconds> timeout) {
    if (is_done()) {
        return;
    }
    if (executor_->in_event_loop()) {
        throw std::logic_error("waiting for a promise on its own executor would never end");
    }
    const auto done = [this] { return is_done(); };
    if (trace::enabled() && trace::switch_hook() != nullptr) {
        trace::switch_hook()->await(done, timeout.has_value());
        return;
    }
    std::unique_lock lock(mutex_);
    word_.fetch_or(observed);
    if (timeout) {
        // Much longer would overflow the clock.
        constexpr std::chrono::nanoseconds century = std::chrono::years(100);
        completed_.wait_for(lock, std::min(*timeout, century), done);
    } else {
        completed_.wait(lock, done);
    }
}

}  // namespace highwater
