// Step 2 of a write's journey: from one handler to the next, towards the socket. Flush and close
// travel the same way. Each has two halves: one finds the next handler, on the caller's thread, and
// an `invoke_` one calls it, on that handler's thread.

#include <stdexcept>
#include <utility>

#include "highwater/buffer/size_estimator.hpp"
#include "highwater/channel/channel.hpp"
#include "highwater/channel/handler_context.hpp"
#include "highwater/channel/transport.hpp"
#include "highwater/channel/write_task.hpp"

namespace highwater {
namespace {

using trace::EventKind;

[[noreturn, gnu::cold, gnu::noinline]] void throw_invalid(const char* why) {
    throw std::invalid_argument(why);
}

}  // namespace

void ChannelHandlerContext::write(Ref<Message> message, const Promise& promise) {
    dispatch_write(std::move(message), promise, false);
}

void ChannelHandlerContext::write_and_flush(Ref<Message> message, const Promise& promise) {
    dispatch_write(std::move(message), promise, true);
}

Promise ChannelHandlerContext::write(Ref<Message> message) {
    Promise promise = new_promise();
    write(std::move(message), promise);
    return promise;
}

Promise ChannelHandlerContext::write_and_flush(Ref<Message> message) {
    Promise promise = new_promise();
    write_and_flush(std::move(message), promise);
    return promise;
}

// Netty: AbstractChannelHandlerContext.write. It runs for each hop on the caller's thread, and
// in 4.2 again after a change of thread. Here the road forks: a plain call on the handler's own
// thread, and a task from any other. So handlers need no locks, but a write on the loop overtakes
// those that are still queued.
void ChannelHandlerContext::dispatch_write(Ref<Message> message, const Promise& promise,
                                           bool flush) {
    if (!message) {
        throw_invalid("the message is null");
    }
    const trace::Frame frame("ChannelHandlerContext::dispatch_write",
                             {channel_.trace_id(), message->trace_id()});
    if (trace::enabled() && message->trace_id() == 0) {
        trace_new_write(*message, promise, flush);
    }
    if (!accepts(promise)) {
        message.reset();  // It was cancelled.
        return;
    }

    const OperationMask wanted =
        mask_of(Operation::write) | (flush ? mask_of(Operation::flush) : 0);
    ChannelHandlerContext& target = find_context(wanted, Operation::write);
    if (target.executor_.in_event_loop()) {
        target.invoke_write(std::move(message), promise, flush);
    } else {
        WriteTask::submit(*this, target, std::move(message), promise, flush);  // Step 3.
    }
}

// Netty: invokeWrite and invokeWriteAndFlush. On this handler's executor. A handler calls
// context.write in its turn, which repeats step 2. The last is the head, in pipeline_ends.hpp.
void ChannelHandlerContext::invoke_write(Ref<Message> message, const Promise& promise, bool flush) {
    if (!takes_call(Operation::write)) {
        pass_write_by(std::move(message), promise, flush);
        return;
    }
    const HandlerLease::Scope leased(lease_);
    try {
        handler_->write(*this, std::move(message), promise);
    } catch (...) {
        // Only the promise hears of it. Without a listener, such a write fails in silence.
        promise.try_failure(std::current_exception());
    }
    if (flush) {
        invoke_flush();  // From here on, the write and the flush travel apart.
    }
}

// Apart only so that the compiler can inline the two above, which otherwise call each other.
void ChannelHandlerContext::pass_write_by(Ref<Message> message, const Promise& promise,
                                          bool flush) {
    dispatch_write(std::move(message), promise, flush);
}

// Netty: AbstractChannelHandlerContext.flush. Step 6, on the caller's thread. A flush has no
// promise, so if its task is rejected, the void promise takes that to exception_caught.
void ChannelHandlerContext::flush() {
    const trace::Frame frame("ChannelHandlerContext::flush", channel_.trace_about());
    ChannelHandlerContext& target = find_context(mask_of(Operation::flush), Operation::flush);
    if (target.executor_.in_event_loop()) {
        target.invoke_flush();
    } else {
        // Unlike a write, it is not counted towards the water marks, and it wakes the loop. It is
        // queued by post_or_fail, in channel.cpp; the loop then runs the lambda.
        channel_.post_or_fail(target.executor_, "flush", channel_.void_promise(),
                              [&target] { target.invoke_flush(); });
    }
}

// Netty: invokeFlush. On this handler's executor. The head passes it to Transport::flush.
void ChannelHandlerContext::invoke_flush() {
    const trace::Frame frame("ChannelHandlerContext::invoke_flush", channel_.trace_about());
    if (!takes_call(Operation::flush)) {
        flush();
        return;
    }
    const HandlerLease::Scope leased(lease_);
    try {
        handler_->flush(*this);
    } catch (...) {
        handle_own_exception(std::current_exception());
    }
}

// Netty: AbstractChannelHandlerContext.read. The request for more input travels like a flush. No
// handler of the port can stop it, but it waits its turn on each one's executor.
void ChannelHandlerContext::read() {
    for (ChannelHandlerContext* next = previous_; next != nullptr; next = next->previous_) {
        if ((next->operations_ & outbound_operations) != 0 && !next->executor_.in_event_loop()) {
            channel_.post(next->executor_, "read", [next] { next->read(); });
            return;
        }
    }
    channel_.transport().read_loop().begin_read();
}

// Netty: AbstractChannelHandlerContext.close. Step 9, on the caller's thread. A close may have to
// wait for another, which takes a promise that can be listened to.
void ChannelHandlerContext::close(const Promise& promise) {
    const trace::Frame frame("ChannelHandlerContext::close", channel_.trace_about());
    if (!accepts(promise)) {
        return;
    }
    if (promise.is_void()) {
        throw_invalid("a close cannot take the void promise");
    }
    ChannelHandlerContext& target = find_context(mask_of(Operation::close), Operation::close);
    if (target.executor_.in_event_loop()) {
        target.invoke_close(promise);
    } else {
        channel_.post_or_fail(target.executor_, "close", promise,
                              [&target, promise] { target.invoke_close(promise); });
    }
}

Promise ChannelHandlerContext::close() {
    Promise promise = new_promise();
    close(promise);
    return promise;
}

// Netty: invokeClose. On this handler's executor.
void ChannelHandlerContext::invoke_close(const Promise& promise) {
    if (!takes_call(Operation::close)) {
        close(promise);
        return;
    }
    const HandlerLease::Scope leased(lease_);
    try {
        handler_->close(*this, promise);
    } catch (...) {
        promise.try_failure(std::current_exception());
    }
}

// Netty: isNotValidPromise. False for a cancelled one. Every hop checks again, since a write can be
// cancelled on its way. Any other fault is a bug in the caller, and is thrown.
bool ChannelHandlerContext::accepts(const Promise& promise) const {
    if (!promise) {
        throw_invalid("the promise is null");
    }
    if (promise.is_done()) {
        if (promise.is_cancelled()) {
            return false;
        }
        throw_invalid("the promise is done already");
    }
    if (!promise.is_owned_by(channel_) || promise == channel_.close_future()) {
        throw_invalid("the promise is another channel's, or the close future");
    }
    return true;
}

// For the trace alone. What a handler writes while it handles a write is that same write in a new
// form, and keeps its number. Anything else is a new one.
void ChannelHandlerContext::trace_new_write(Message& message, const Promise& promise,
                                            bool flush) const {
    if (const trace::Id handled = trace::current_message(); handled != 0) {
        message.set_trace_id(handled);
        return;
    }
    message.set_trace_id(trace::next_id(trace::Series::message));
    trace::focus(message.trace_id());
    if (promise) {
        promise.set_trace_subject({channel_.trace_id(), message.trace_id()});
    }
    trace::emit(EventKind::write_called, 0, message.form(), total_bytes(message), flush);
}

}  // namespace highwater
