// A detour in step 2 of the journey, for a handler that cannot pass a write on just yet.

#pragma once

#include <cstddef>
#include <deque>

#include "highwater/channel/handler_context.hpp"

namespace highwater {

/// Netty: PendingWriteQueue. The writes that a handler holds back, during a handshake for instance.
/// Unlike a queue of your own, it counts towards the water marks, so writers can see it grow.
///
/// Only the handler's executor may use it. Empty it in handler_removed: what is left when it is
/// destroyed is never completed, and stays in the count.
class PendingWriteQueue {
public:
    explicit PendingWriteQueue(ChannelHandlerContext& context) : context_(context) {}
    PendingWriteQueue(const PendingWriteQueue&) = delete;
    PendingWriteQueue& operator=(const PendingWriteQueue&) = delete;

    [[nodiscard]] bool is_empty() const { return writes_.empty(); }
    [[nodiscard]] std::size_t size() const { return writes_.size(); }
    /// What it counts for: each message's estimate, and the release's overhead.
    [[nodiscard]] ByteCount bytes() const { return bytes_; }
    /// The oldest message, or null.
    [[nodiscard]] Message* current() const;

    /// A null message or promise throws std::invalid_argument.
    void add(Ref<Message> message, const Promise& promise);

    // These three return no promise at all if the queue is empty. None of them flushes.

    /// Passes the oldest write on, and returns its promise.
    Promise remove_and_write();
    /// Passes all on, even those added meanwhile. The promise completes when all of theirs have.
    Promise remove_and_write_all();
    /// Releases the oldest message, and returns its promise for the caller to complete.
    Promise remove();

    /// A void promise is not told. A null cause throws std::invalid_argument.
    void remove_and_fail(const Cause& cause);
    void remove_and_fail_all(const Cause& cause);

private:
    struct PendingWrite {
        Ref<Message> message;
        Promise promise;
        ByteCount charge = 0;
        Holdings::Share share;
    };

    [[nodiscard]] PendingWrite take_oldest();
    [[nodiscard]] std::deque<PendingWrite> take_all();
    void refund(const PendingWrite& write) const;

    ChannelHandlerContext& context_;
    std::deque<PendingWrite> writes_;
    ByteCount bytes_ = 0;
};

}  // namespace highwater
