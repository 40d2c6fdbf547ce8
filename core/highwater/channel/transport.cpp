// Steps 4 and 6 of a write's journey. The write has passed the last handler, and goes into the
// outbound buffer. Later a flush arrives, and starts the write loop. All of it is on the loop.

#include "highwater/channel/transport.hpp"

#include <utility>

namespace highwater {
namespace {

using trace::EventKind;

// Java's `instanceof IOException`.
bool is_io_error(const Cause& error) {
    const ErrorKind kind = kind_of(error);
    return kind == ErrorKind::io || kind == ErrorKind::closed || kind == ErrorKind::shutdown;
}

// The usual case: a direct buffer that nobody else holds.
bool can_go_as_it_is(Message& message) {
    const ByteBuf* buffer = as_buffer(&message);
    return buffer != nullptr && buffer->is_direct() && buffer->has_one_reference();
}

// Netty: AbstractNioChannel.newDirectBuffer. Java's collector moves heap memory, so the kernel
// cannot be given it. Better one copy here than one for every attempt to send. C++ has no such
// need: the port copies only to show the cost.
Ref<ByteBuf> direct_copy_of(const ByteBuf& heap, const ByteBufAllocator& allocator) {
    Ref<ByteBuf> copy = heap.is_readable() ? allocator.direct_buffer(heap.readable_bytes())
                                           : ByteBufAllocator::empty_buffer();
    copy->write_bytes(heap);
    copy->set_trace_id(heap.trace_id());
    trace::emit(EventKind::message_copied, 0, copy->readable_bytes());
    return copy;
}

}  // namespace

// Netty: AbstractUnsafe.write. Step 4. Whether the channel is writable plays no part: this is where
// a backlog grows without limit. Next: add_message, in outbound_list.cpp.
void Transport::write(Ref<Message> message, const Promise& promise) {
    if (!attached_) {
        refuse(std::move(message), promise, closed_error());
        return;
    }
    ByteCount size = 0;
    try {
        if (!can_go_as_it_is(*message)) {
            filter_outbound_message(message);
        }
        size = channel_.estimate_size(*message);
    } catch (...) {
        refuse(std::move(message), promise, std::current_exception());
        return;
    }
    const trace::Frame frame("ChannelOutboundBuffer::add_message");
    buffer_.add_message(std::move(message), size, promise);
}

// Netty: AbstractNioByteChannel.filterOutboundMessage. The last chance to refuse a message, or to
// exchange it for one that the socket can take.
void Transport::filter_outbound_message(Ref<Message>& message) const {
    if (message->form() == MessageForm::object) {
        throw Error(ErrorKind::unsupported,
                    "no handler encoded the message as a buffer or a file region");
    }
    // Sending moves a message's position, so one that others hold is sent through a duplicate.
    // Netty leaves that to the writer, and if it forgets, some peers get only a part.
    ByteBuf* buffer = as_buffer(message.get());
    if (buffer == nullptr) {
        FileRegion& region = *as_file(message.get());
        if (!region.has_one_reference() || region.transferred() > 0) {
            message = region.duplicate();
        }
    } else if (!buffer->is_direct()) {
        message = direct_copy_of(*buffer, channel_.allocator());
    } else {
        message = buffer->duplicate();
    }
}

// Netty: AbstractUnsafe.flush. Step 6. add_flush is in outbound_list.cpp. On a closed channel there
// is nothing left to flush, and nobody is told.
void Transport::flush() {
    if (!attached_) {
        return;
    }
    {
        const trace::Frame frame("ChannelOutboundBuffer::add_flush");
        buffer_.add_flush();
    }
    flush0();
}

// Netty: AbstractNioUnsafe.flush0. OP_WRITE is on while the loop waits for room in the socket.
void Transport::flush0() {
    // The socket was full, and the selector has not said otherwise. on_writable will send these.
    if (write_loop_.op_write()) {
        trace::emit(EventKind::flush_deferred);
        return;
    }
    write_flushed_entries();
}

// Netty: AbstractNioUnsafe.forceFlush. The loop's selector has found room, and TcpSocket::watch
// calls this. Step 7 goes on where it stopped. No handler sees this.
void Transport::on_writable() {
    const trace::Frame frame("Transport::on_writable", channel_.trace_about());
    trace::emit(EventKind::flush_forced);
    write_flushed_entries();
}

// Netty: AbstractUnsafe.flush0. Netty has two of that name: the one above overrides this, which is
// the only way into step 7. Next: WriteLoop::run, in write_loop_steps.cpp, which calls do_write.
void Transport::write_flushed_entries() {
    // A listener's flush only marks its entries. The write loop that called it will find them.
    if (in_write_loop_ || !attached_ || buffer_.is_empty()) {
        return;
    }
    in_write_loop_ = true;
    if (!active_) {
        buffer_.fail_flushed(
            make_error(ErrorKind::not_connected, "the channel is not connected yet"), Notify::now);
    } else {
        try {
            write_loop_.run();
        } catch (...) {
            handle_write_error(std::current_exception());
        }
    }
    in_write_loop_ = false;
}

// Netty: AbstractUnsafe.handleWriteError. Part of a message may be on the wire, so the stream
// cannot go on. No exception_caught fires: only the promises tell.
void Transport::handle_write_error(const Cause& error) {
    const bool closes = is_io_error(error) && channel_.options().auto_close;
    if (!channel_.release().shutdown_detaches_buffer) {
        buffer_.fail_flushed(error, closes ? Notify::never : Notify::now);
        if (closes) {
            close(channel_.new_promise());
        }
    } else if (closes) {
        close_reason_ = error;
        close(channel_.new_promise(), error, closed_error());
    } else {
        shutdown_output(channel_.new_promise(), error);
    }
}

// A void promise does not even fire exception_caught for these.
void Transport::refuse(Ref<Message> message, const Promise& promise, const Cause& cause) const {
    if (!promise.is_void()) {
        fail_unbuffered_write(channel_.release(), std::move(message), promise, cause);
    }
}

void fail_unbuffered_write(const Release& release, Ref<Message> message, const Promise& promise,
                           const Cause& cause) {
    if (release.releases_before_failing) {
        message.reset();
    }
    promise.try_failure(cause);
    message.reset();
}

}  // namespace highwater
