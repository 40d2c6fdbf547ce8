// Step 3 of a write's journey. It starts at submit(), in write_task_submit.cpp.

#pragma once

#include <cstdint>
#include <limits>

#include "highwater/channel/channel.hpp"
#include "highwater/trace/traced.hpp"

namespace highwater {

/// Netty: AbstractChannelHandlerContext.WriteTask. A write on its way to another thread.
///
///     writer's thread:  init: charge --> queue ............................ or cancel: refund
///     target's thread:                     `--> run: refund --> handler --> back to the pool
///
/// The message is counted while it waits. Otherwise a fast writer could fill the task queue
/// without ever seeing the channel turn unwritable.
class WriteTask final : public Recyclable, public Task {
public:
    /// Sends a write from the context `caller` to the executor of `target`.
    [[gnu::noinline]] static void submit(ChannelHandlerContext& caller,
                                         ChannelHandlerContext& target, Ref<Message> message,
                                         const Promise& promise, bool flush);

    [[nodiscard]] std::string_view label() const override {
        return size_ < 0 ? "write+flush" : "write";
    }
    [[nodiscard]] const char* frame_name() const override { return "WriteTask::run"; }

private:
    /// One int holds both the charge and, in its sign bit, the request to flush.
    static constexpr std::int32_t flush_bit = std::numeric_limits<std::int32_t>::min();

    /// Keeps the write, and charges the channel for it. The task is not yet queued.
    void init(Ref<Message> message, const Promise& promise, bool flush);

    /// Refunds the charge, and then delivers the write.
    void run() override;

    /// The executor has rejected the task: fails the write, and refunds the charge if this
    /// release does.
    [[gnu::cold, gnu::noinline]] void cancel(const Cause& rejection);

    /// What `message` counts for while it waits: its estimate and the release's task overhead.
    [[nodiscard]] std::int32_t charge_for(Message& message) const;

    /// Takes `message_` and `promise_` on to the next handler.
    void deliver(bool flush);

    /// Fails `promise_` and releases `message_`.
    void fail_write(const Cause& cause);

    void dispose() noexcept override;
    void trace_as_new(Message& message);

    Errand errand_;  // Empty, unless the target has an executor of its own.
    Ref<Channel> channel_;
    ChannelHandlerContext* context_ = nullptr;  // Where deliver() takes the journey up again.
    Ref<Message> message_;
    Promise promise_;
    trace::Traced<std::int32_t, trace::EventKind::task_sized> size_;
};

}  // namespace highwater
