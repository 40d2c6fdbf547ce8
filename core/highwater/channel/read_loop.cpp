// Before a write's journey: the reads that prompt it. To stop reading is how a channel that cannot
// write slows its peer down. All of it is on the loop.

#include "highwater/channel/read_loop.hpp"

#include <algorithm>
#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/transport.hpp"

namespace highwater {
namespace {

constexpr ByteCount first_buffer = 2048;

}  // namespace

ReadLoop::ReadLoop(Channel& channel, Socket& socket)
    : channel_(channel),
      socket_(socket),
      buffer_size_(std::min<ByteCount>(first_buffer, channel.options().max_bytes_per_read)),
      auto_read_(channel.options().auto_read),
      op_read_(channel.options().auto_read) {}

// Netty: NioByteUnsafe.read. channel_read_complete comes once for the round, which makes it the
// place to flush.
void ReadLoop::run() {
    const trace::Frame frame("ReadLoop::run", channel_.trace_about());
    ChannelHandlerContext& head = channel_.pipeline().head();
    bool has_more = false;
    Cause error;
    try {
        has_more = read_buffers();
    } catch (...) {
        error = std::current_exception();
        has_more =
            kind_of(error) == ErrorKind::memory && !channel_.release().closes_if_read_lacks_memory;
    }
    head.fire_channel_read_complete();
    if (auto_read_) {
        request_read();
    }
    if (error) {
        head.fire_exception_caught(error);
    }
    if (!has_more) {
        end_input();
    }
    op_read_ = op_read_ && (auto_read_ || read_requested_);
    update_interest();
}

bool ReadLoop::read_buffers() {
    for (int reads = 0; reads < max_reads && (op_read_ || reads > 0) && has_input(); ++reads) {
        Ref<ByteBuf> buffer = channel_.allocator().direct_buffer(buffer_size_);
        const ByteCount received = socket_.read(buffer->writable_span());
        if (received <= 0) {
            return received != Socket::end_of_stream;
        }
        if (trace::enabled()) {
            trace_received(received);
        }
        const bool is_full = received == buffer_size_;
        buffer->advance_writer(received);
        adjust_buffer_size(received);
        read_requested_ = false;
        channel_.pipeline().head().fire_channel_read(std::move(buffer));
        // After a short read the socket is most likely empty. And without auto-read, a handler
        // that has just asked for more gets it in the next round.
        if (!is_full || !auto_read_) {
            break;
        }
    }
    return true;
}

// Netty: AdaptiveRecvByteBufAllocator, in short. Quick to grow and slow to shrink.
void ReadLoop::adjust_buffer_size(ByteCount received) {
    if (received == buffer_size_) {
        buffer_size_ = std::min<ByteCount>(4 * buffer_size_, channel_.options().max_bytes_per_read);
    } else if (received < buffer_size_ / 4 &&
               buffer_size_ / 2 >= channel_.options().min_bytes_per_read) {
        buffer_size_ /= 2;
    }
}

// Netty: closeOnRead. By default the end of the input closes the channel, and fails the replies
// that are still waiting.
void ReadLoop::end_input() {
    input_ended_ = true;
    if (channel_.options().allow_half_closure) {
        channel_.pipeline().head().fire_user_event_triggered(ChannelInputShutdownEvent{});
    } else {
        channel_.transport().close(channel_.new_promise());
    }
}

// Netty: DefaultChannelConfig.setAutoRead. Only a change from on to off takes a request back.
void ReadLoop::set_auto_read(bool on) {
    const trace::Frame frame("ReadLoop::set_auto_read", channel_.trace_about());
    if (auto_read_.exchange(on) == on) {
        return;
    }
    trace::emit(trace::EventKind::auto_read_set, 0, on);
    if (on) {
        request_read();
    } else {
        op_read_ = read_requested_ = false;
        update_interest();
    }
}

void ReadLoop::request_read() { channel_.pipeline().tail().read(); }

// Netty: AbstractNioChannel.doBeginRead. A request that an executor has held up gets its read, even
// if auto-read has gone off since.
void ReadLoop::begin_read() {
    op_read_ = read_requested_ = true;
    update_interest();
}

bool ReadLoop::has_input() const { return !input_ended_ && channel_.is_active(); }

void ReadLoop::update_interest() { socket_.watch_readable(op_read_ && has_input()); }

void ReadLoop::trace_received(ByteCount bytes, std::source_location where) const {
    const Socket::Input left = socket_.input();
    trace::emit(trace::EventKind::socket_received, 0, bytes, left.held, left.waiting, where);
}

}  // namespace highwater
