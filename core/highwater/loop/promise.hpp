// What the writer holds during the journey. It is made in step 1 and completed in step 8.

#pragma once

#include <chrono>
#include <functional>

#include "highwater/buffer/message.hpp"
#include "highwater/loop/error.hpp"
#include "highwater/trace/emit.hpp"

namespace highwater {

class EventExecutor;
class PromiseState;

/// What a promise needs of its channel.
class PromiseOwner {
public:
    /// A void promise has no listeners, so its failure goes to the pipeline instead.
    virtual void void_promise_failed(const Cause& cause) = 0;

protected:
    virtual ~PromiseOwner() = default;
};

/// The outcome of an operation that may not have happened yet (Netty: ChannelPromise).
///
///     pending --> uncancellable --> succeeded or failed
///        `--> cancelled, succeeded or failed
///
/// A Promise is a handle: copies share one outcome, and any thread may use them. For a write,
/// success means that the local kernel took the bytes, and says nothing about the peer.
///
/// A *void* promise stands for "nobody wants to know". It is never done, cannot be cancelled or
/// listened to, ignores success, and reports failure to its owner.
class Promise {
public:
    using Listener = std::function<void(const Promise& promise)>;
    using ProgressListener = std::function<void(ByteCount sent, ByteCount total)>;

    /// No promise at all: it may only be assigned to, compared, or tested.
    Promise() = default;
    explicit Promise(EventExecutor& executor, PromiseOwner* owner = nullptr);

    explicit operator bool() const { return static_cast<bool>(state_); }
    bool operator==(const Promise&) const = default;

    [[nodiscard]] bool is_void() const;
    [[nodiscard]] bool is_done() const;
    [[nodiscard]] bool is_success() const;
    [[nodiscard]] bool is_cancelled() const;
    /// Null unless the promise has failed or was cancelled.
    [[nodiscard]] Cause cause() const;

    /// Listeners run once, in the order added, on the promise's executor: at once if the promise
    /// completes on that thread, and otherwise from a task. They may write, flush and close.
    const Promise& add_listener(Listener listener) const;
    const Promise& add_progress_listener(ProgressListener listener) const;

    /// These block, so on the promise's own executor they throw std::logic_error rather than wait
    /// for ever. sync() also throws the cause of a failure; await_for() returns is_done().
    const Promise& await() const;
    const Promise& sync() const;
    [[nodiscard]] bool await_for(std::chrono::nanoseconds timeout) const;

    /// Each returns false if it came too late. Cancelling a write only marks it; the message is
    /// released when the port next looks at the promise.
    bool cancel() const;
    bool try_success() const;
    bool try_failure(const Cause& cause) const;
    bool try_progress(ByteCount sent, ByteCount total) const;

    /// From now on cancel() fails. Returns false only if the promise is cancelled already.
    [[nodiscard]] bool set_uncancellable() const;

    /// This promise or, for a void one, a real promise whose failure is reported the same way.
    [[nodiscard]] Promise unvoid() const;

    // The rest is internal.

    [[nodiscard]] static Promise make_void(EventExecutor& executor, PromiseOwner& owner);
    [[nodiscard]] bool is_owned_by(const PromiseOwner& owner) const;
    /// For an owner that is about to go, while copies of its void promise may remain.
    void disown() const;
    void set_trace_subject(trace::About about) const;

private:
    friend class PromiseState;

    explicit Promise(PromiseState& state);
    [[nodiscard]] PromiseState& state() const;

    Ref<ReferenceCounted> state_;
};

}  // namespace highwater
