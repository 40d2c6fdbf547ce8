// A write waits here in step 2 of its journey, on its handler's executor. Like a WriteTask, it is
// charged on the way in and refunded on the way out.

#include "highwater/channel/pending_write_queue.hpp"

#include <stdexcept>
#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/loop/promise_combiner.hpp"

namespace highwater {
namespace {

void expect_cause(const Cause& cause) {
    if (!cause) {
        throw std::invalid_argument("a failure needs a cause");
    }
}

void fail_unless_void(const Promise& promise, const Cause& cause) {
    if (!promise.is_void()) {
        promise.try_failure(cause);
    }
}

}  // namespace

Message* PendingWriteQueue::current() const {
    return is_empty() ? nullptr : writes_.front().message.get();
}

// Netty: PendingWriteQueue.add. The event is posted, since this may not be the loop's thread.
void PendingWriteQueue::add(Ref<Message> message, const Promise& promise) {
    if (!message || !promise) {
        throw std::invalid_argument("the message or its promise is null");
    }
    const Channel& channel = context_.channel();
    const trace::Frame frame("PendingWriteQueue::add", channel.trace_about());
    const ByteCount charge =
        channel.estimate_size(*message) + channel.release().pending_write_overhead;
    const Holdings::Share share = context_.holdings().add(*message, charge);
    writes_.push_back({std::move(message), promise, charge, share});
    bytes_ += charge;
    if (ChannelOutboundBuffer* buffer = channel.outbound_buffer()) {
        buffer->increment_pending_outbound_bytes(charge, Notify::posted);
    }
}

// Netty: PendingWriteQueue.removeAndWrite. The refund comes first, as the next stop charges again.
Promise PendingWriteQueue::remove_and_write() {
    if (is_empty()) {
        return {};
    }
    PendingWrite write = take_oldest();
    refund(write);
    context_.write(std::move(write.message), write.promise);
    return write.promise;
}

// Netty: PendingWriteQueue.removeAndWriteAll. A write can call a handler that adds to this queue,
// so it is emptied first, and then looked at again. If a write throws, Netty loses those behind it.
Promise PendingWriteQueue::remove_and_write_all() {
    if (is_empty()) {
        return {};
    }
    PromiseCombiner combiner;
    while (!is_empty()) {
        for (PendingWrite& write : take_all()) {
            refund(write);
            if (!write.promise.is_void()) {
                combiner.add(write.promise);
            }
            try {
                context_.write(std::move(write.message), write.promise);
            } catch (...) {
                write.promise.try_failure(std::current_exception());
            }
        }
    }
    Promise all = context_.new_promise();
    combiner.finish(all);
    return all;
}

Promise PendingWriteQueue::remove() {
    if (is_empty()) {
        return {};
    }
    PendingWrite write = take_oldest();
    write.message.reset();
    refund(write);
    return write.promise;
}

// Netty: PendingWriteQueue.removeAndFail. As in the outbound buffer, a listener finds its write
// still counted. Netty also leaves it in the queue until then, where it can be failed twice.
void PendingWriteQueue::remove_and_fail(const Cause& cause) {
    expect_cause(cause);
    if (!is_empty()) {
        PendingWrite write = take_oldest();
        write.message.reset();
        fail_unless_void(write.promise, cause);
        refund(write);
    }
}

// Netty: PendingWriteQueue.removeAndFailAll. A listener may add another write, which fails too.
void PendingWriteQueue::remove_and_fail_all(const Cause& cause) {
    expect_cause(cause);
    while (!is_empty()) {
        for (PendingWrite& write : take_all()) {
            write.message.reset();
            refund(write);
            fail_unless_void(write.promise, cause);
        }
    }
}

PendingWriteQueue::PendingWrite PendingWriteQueue::take_oldest() {
    PendingWrite oldest = std::move(writes_.front());
    writes_.pop_front();
    bytes_ -= oldest.charge;
    return oldest;
}

std::deque<PendingWriteQueue::PendingWrite> PendingWriteQueue::take_all() {
    bytes_ = 0;
    return std::exchange(writes_, {});
}

void PendingWriteQueue::refund(const PendingWrite& write) const {
    const Channel& channel = context_.channel();
    const trace::Frame frame("PendingWriteQueue::refund", channel.trace_about());
    context_.holdings().remove(write.share);
    if (ChannelOutboundBuffer* buffer = channel.outbound_buffer()) {
        buffer->decrement_pending_outbound_bytes(write.charge, Notify::posted);
    }
}

}  // namespace highwater
