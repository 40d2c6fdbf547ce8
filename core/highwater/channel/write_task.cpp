// Step 3 of a write's journey, on both sides of the queue. WriteTask::submit calls init(), and then
// queues the task; the executor calls run(). `size_` is the charge, and is negative if a flush is
// to follow. An exercise replaces this file, so the helpers are apart, in write_task_submit.cpp.

#include "highwater/channel/write_task.hpp"

#include <utility>

#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Netty: WriteTask.init. It runs on the writer's thread.
void WriteTask::init(Ref<Message> message, const Promise& promise, bool flush) {
    const std::int32_t charge = charge_for(*message);
    message_ = std::move(message);
    promise_ = promise;
    size_ = flush ? charge | flush_bit : charge;

    // A closed channel has no buffer, and counts nothing. Handlers must not run on this thread, so
    // a change of writability is posted, and reaches the queue ahead of this very task.
    if (ChannelOutboundBuffer* buffer = channel_->outbound_buffer()) {
        buffer->increment_pending_outbound_bytes(charge, Notify::posted);
    }
}

// Netty: WriteTask.run. It runs on the target's thread.
void WriteTask::run() {
    // The refund comes first, as the message is about to be charged again in its next place.
    if (ChannelOutboundBuffer* buffer = channel_->outbound_buffer()) {
        buffer->decrement_pending_outbound_bytes(size_ & ~flush_bit, Notify::posted);
    }
    deliver(size_ < 0);
}

// Netty: safeExecute and WriteTask.cancel. It runs on the writer's thread, in place of run().
void WriteTask::cancel(const Cause& rejection) {
    fail_write(rejection);

    // 4.0.29 forgets this, and each rejection leaves the channel a little fuller for good.
    ChannelOutboundBuffer* buffer = channel_->outbound_buffer();
    if (buffer != nullptr && channel_->release().refunds_rejected_task) {
        buffer->decrement_pending_outbound_bytes(size_ & ~flush_bit, Notify::posted);
    }
}

}  // namespace highwater
