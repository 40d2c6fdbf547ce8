// The write task. When you check it, this file takes the place of the port's own.
//
// A task has three fields for you to fill in:
//
//     message_, promise_   the write
//     size_                an int: the charge, with flush_bit (the sign bit) set to ask for a flush
//
// You also have:
//
//     charge_for(*message)          what the message counts for while it waits
//     deliver(flush)                gives message_ and promise_ to the next handler
//     fail_write(cause)             fails promise_ and releases message_
//     channel_->outbound_buffer()   a pointer, which is null once the channel has closed
//     buffer->increment_pending_outbound_bytes(bytes, notify)
//     buffer->decrement_pending_outbound_bytes(bytes, notify)
//                                   `notify` is Notify::now or Notify::posted
//     channel_->release().refunds_rejected_task   false for 4.0.29
//
// Queueing the task, and recycling it afterwards, are done for you.
#include <utility>

#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/channel/write_task.hpp"

namespace highwater {

// On the writer's thread, before the task is queued. Keeps the write, and charges the channel for
// it.
void WriteTask::init(Ref<Message> message, const Promise& promise, bool flush) {
    // TODO
}

// On the next handler's thread. Refunds the charge, and then delivers the write.
void WriteTask::run() {
    // TODO
}

// On the writer's thread, in place of run(): the executor has rejected the task. Fails the write,
// and refunds the charge if this release does.
void WriteTask::cancel(const Cause& rejection) {
    // TODO
}

}  // namespace highwater
