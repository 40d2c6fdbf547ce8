// The outcome of a journey, which the writer's thread and the loop may both reach for at once.

#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "highwater/loop/keep_alive.hpp"
#include "highwater/loop/promise.hpp"
#include "highwater/pool/object_pool.hpp"

namespace highwater {

/// Internal: what the copies of a Promise share (Netty: DefaultPromise).
///
/// Most write promises have no listener and nobody waiting. Those complete with one atomic step;
/// the lock is taken only once somebody has set the `observed` bit beside the status.
class PromiseState final : public Recyclable, public ReferenceCounted {
public:
    /// In order: a promise only ever moves down this list.
    enum class Status : std::uint8_t {
        pending,
        uncancellable,
        failing,  ///< One thread has won the right to fail it, and is storing the cause.
        succeeded,
        failed,
        cancelled,
    };

    /// From a pool, since every write has a promise.
    [[nodiscard]] static Ref<PromiseState> make(EventExecutor& executor, PromiseOwner* owner);

    // Acquire: whoever sees `failed` also sees the cause.
    [[nodiscard]] Status status() const { return status_in(word_.load(std::memory_order_acquire)); }
    [[nodiscard]] bool is_done() const { return status() >= Status::succeeded; }
    /// REQUIRES: the status is `failed`.
    [[nodiscard]] const Cause& cause() const { return cause_; }
    [[nodiscard]] EventExecutor& executor() const { return *executor_; }

    [[nodiscard]] bool set_uncancellable();
    [[nodiscard]] bool succeed();
    [[nodiscard]] bool fail(const Cause& cause);
    [[nodiscard]] bool cancel();
    [[nodiscard]] bool report_progress(ByteCount sent, ByteCount total);
    void add_listener(Promise::Listener listener);
    void add_progress_listener(Promise::ProgressListener listener);
    void await(std::optional<std::chrono::nanoseconds> timeout);

    /// Somebody has asked how it ended, or has waited for that.
    void trace_if_failure_is_noticed() {
        if (trace::enabled() && status() == Status::failed) {
            trace_failure_noticed();
        }
    }

    bool is_void = false;
    std::atomic<PromiseOwner*> owner{nullptr};
    trace::About trace_about;

private:
    static constexpr std::uint32_t observed = 0x100;

    /// A listener, and the handler that added it.
    template <typename Function>
    struct Leased {
        HandlerLease lease;
        Function function;
    };

    static Status status_in(std::uint32_t word) { return static_cast<Status>(word & ~observed); }
    [[nodiscard]] std::optional<std::uint32_t> advance(Status latest_allowed, Status next);
    [[nodiscard]] bool complete(Status latest_allowed, Status outcome);
    [[gnu::cold, gnu::noinline]] void trace_outcome(Status outcome) const;
    [[gnu::cold, gnu::noinline]] void trace_failure_noticed();
    [[gnu::noinline]] void notify_progress_listeners(ByteCount sent, ByteCount total);
    [[gnu::noinline]] void notify_listeners();
    void notify_listeners_now();
    [[gnu::noinline]] void forget();
    void deallocate() noexcept override;

    std::atomic<std::uint32_t> word_{0};  // A Status, and the `observed` bit.
    EventExecutor* executor_ = nullptr;
    Cause cause_;

    std::mutex mutex_;  // Guards all below.
    std::condition_variable completed_;
    std::vector<Leased<Promise::Listener>> listeners_;
    std::vector<Leased<Promise::ProgressListener>> progress_listeners_;
    bool notifying_ = false;
    bool is_heard_of_ = false;  // For the trace alone: a listener has run, or somebody has asked.
};

}  // namespace highwater
