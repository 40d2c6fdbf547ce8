#include "highwater/channel/transport.hpp"

#include <utility>

namespace highwater {
namespace {

using trace::EventKind;

bool is_io_error(const Cause& error) {
    const ErrorKind kind = kind_of(error);
    return kind == ErrorKind::io || kind == ErrorKind::closed || kind == ErrorKind::shutdown;
}

}  // namespace

Transport::Transport(Channel& channel, std::unique_ptr<Socket> socket)
    : channel_(channel),
      socket_(std::move(socket)),
      buffer_(channel),
      write_loop_(channel, *socket_, buffer_),
      read_loop_(channel, *socket_) {
    socket_->attach(*this);
}

void Transport::start() {
    const trace::Frame frame("Transport::start", channel_.trace_about());
    if (!open_) {
        return;
    }
    registration_ = Ref(channel_);
    registered_ = true;
    if (socket_->is_connected() && !active_.exchange(true)) {
        channel_.pipeline().head().fire_channel_active();
        read_loop_.update_interest();
    }
}

void Transport::adopt_send_buffer_size() {
    const ByteCount size = socket_->send_buffer_size();
    trace::emit(EventKind::send_buffer_set, 0, size);
    write_loop_.reset_gather_limit(size);
}

// Netty: AbstractUnsafe.write. Whether the channel is writable plays no part.
void Transport::write(Ref<Message> message, const Promise& promise) {
    const auto refuse = [&](const Cause& cause) {
        // A void promise does not even fire exception_caught for these.
        if (!promise.is_void()) {
            fail_unbuffered_write(channel_.release(), std::move(message), promise, cause);
        }
    };
    if (!attached_) {
        refuse(closed_error());
        return;
    }
    ByteCount size = 0;
    try {
        filter_outbound_message(message);
        size = channel_.estimate_size(*message);
    } catch (...) {
        refuse(std::current_exception());
        return;
    }
    const trace::Frame frame("ChannelOutboundBuffer::add_message");
    buffer_.add_message(std::move(message), size, promise);
}

// Netty: AbstractNioByteChannel.filterOutboundMessage
void Transport::filter_outbound_message(Ref<Message>& message) const {
    if (message->form() == MessageForm::object) {
        throw Error(ErrorKind::unsupported,
                    "no handler encoded the message as a buffer or a file region");
    }
    const ByteBuf* buffer = as_buffer(message.get());
    if (buffer == nullptr || buffer->is_direct()) {
        return;
    }
    // The kernel cannot be given Java's heap. Better one copy here than one for every attempt.
    Ref<ByteBuf> copy = buffer->is_readable()
                            ? channel_.allocator().direct_buffer(buffer->readable_bytes())
                            : ByteBufAllocator::empty_buffer();
    copy->write_bytes(*buffer);
    copy->set_trace_id(message->trace_id());
    trace::emit(EventKind::message_copied, 0, copy->readable_bytes());
    message = std::move(copy);
}

// Netty: AbstractUnsafe.flush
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

// Netty: AbstractNioUnsafe.flush0
void Transport::flush0() {
    // The socket was full, and the selector has not said otherwise. A call would only take nothing.
    if (write_loop_.op_write()) {
        trace::emit(EventKind::flush_deferred);
        return;
    }
    write_flushed_entries();
}

// Netty: AbstractNioUnsafe.forceFlush
void Transport::on_writable() {
    const trace::Frame frame("Transport::on_writable", channel_.trace_about());
    trace::emit(EventKind::flush_forced);
    write_flushed_entries();
}

// Netty: AbstractUnsafe.flush0
void Transport::write_flushed_entries() {
    // A listener's flush only marks its entries. The write loop that called it will find them.
    if (in_flush0_ || !attached_ || buffer_.is_empty()) {
        return;
    }
    in_flush0_ = true;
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
    in_flush0_ = false;
}

// No exception_caught fires for a write error. Only the promises tell.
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

void fail_unbuffered_write(const Release& release, Ref<Message> message, const Promise& promise,
                           const Cause& cause) {
    if (release.releases_before_failing) {
        message.reset();
    }
    promise.try_failure(cause);
    message.reset();
}

}  // namespace highwater
