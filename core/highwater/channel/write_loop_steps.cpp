// What step 7 of a write's journey is built from: the system calls, OP_WRITE, and the continuation.
// All of it is on the loop.

#include "highwater/channel/channel.hpp"
#include "highwater/channel/transport.hpp"
#include "highwater/channel/write_loop.hpp"

namespace highwater {
namespace {

ByteCount size_of(std::span<const Slice> slices) {
    ByteCount bytes = 0;
    for (const Slice& slice : slices) {
        bytes += std::ssize(slice);
    }
    return bytes;
}

}  // namespace

WriteLoop::WriteLoop(Channel& channel, Socket& socket, ChannelOutboundBuffer& buffer)
    : channel_(channel),
      socket_(socket),
      buffer_(buffer),
      spin_count_(channel.options().write_spin_count) {}

// Next: do_write, in write_loop.cpp.
void WriteLoop::run() {
    const bool is_modern = channel_.release().has_gather_limit;
    const trace::Frame frame(is_modern ? "WriteLoop::do_write" : "WriteLoop::do_write_4_0");
    trace::emit(Kind::write_loop_began);
    if (is_modern) {
        do_write();
    } else {
        do_write_4_0();
    }
}

// Netty: NioSocketChannelConfig.calculateMaxBytesPerGatheringWrite. Twice, in case the kernel
// drains the socket while it is being filled.
void WriteLoop::reset_gather_limit(ByteCount send_buffer_size) {
    if (!channel_.release().has_gather_limit) {
        return;
    }
    if (send_buffer_size > 0 && 2 * send_buffer_size <= max_gather_limit) {
        gather_limit_ = 2 * send_buffer_size;
    } else if (gather_limit_ == 0) {
        gather_limit_ = max_gather_limit;
    }
}

// Java's SocketChannel.write(ByteBuffer[]). Here the bytes leave the process: see TcpSocket::write,
// in net/tcp_socket.cpp. The `try` is only for the trace.
ByteCount WriteLoop::send(std::span<const Slice> slices) {
    const ByteCount offered = trace::enabled() ? size_of(slices) : 0;
    try {
        const ByteCount taken = socket_.write(slices);
        trace::emit(Kind::socket_sent, 0, slices.size(), offered, taken);
        return taken;
    } catch (...) {
        trace::emit(Kind::socket_sent, 0, slices.size(), offered, -1);
        throw;
    }
}

// Netty: DefaultFileRegion.transferTo. The kernel reads the file itself, and the loop waits for the
// disk meanwhile.
ByteCount WriteLoop::send_file(FileRegion& region) {
    try {
        const ByteCount taken = socket_.send_file(region);
        if (taken == 0) {
            region.check_file_size();
        }
        trace::emit(Kind::socket_sent_file, 0, 0, region.remaining(), taken);
        region.advance(taken);
        return taken;
    } catch (...) {
        trace::emit(Kind::socket_sent_file, 0, 0, region.remaining(), -1);
        throw;
    }
}

// Netty: AbstractNioByteChannel.doWrite0. The gathering found no bytes, so the first entry is a
// file region or is empty.
int WriteLoop::do_write0() {
    FileRegion* region = as_file(buffer_.current());
    if (region == nullptr || region->remaining() == 0) {
        buffer_.remove();  // It succeeds without a system call.
        return 0;
    }
    const ByteCount taken = send_file(*region);
    if (taken == 0) {
        return socket_full;
    }
    const bool is_finished = region->remaining() == 0;  // A progress listener may free the region.
    buffer_.progress(taken);
    if (is_finished) {
        buffer_.remove();
    }
    return 1;
}

// Netty: AbstractNioByteChannel.incompleteWrite. Either way the loop is free to serve other
// channels.
void WriteLoop::incomplete_write(bool socket_is_full) {
    if (socket_is_full) {
        set_op_write();
        return;
    }
    // The socket still takes bytes, so there is nothing to wait for. The task goes straight to
    // flush0: no handler sees it, and it flushes no further entries.
    clear_op_write();
    channel_.post(channel_.loop(), "continue", [this] { channel_.transport().flush0(); });
}

// Netty: AbstractNioByteChannel.setOpWrite. Once the peer has read, the loop wakes in
// EventLoop::select, and the journey goes on in Transport::on_writable (transport.cpp). If it never
// does, the write waits for ever.
void WriteLoop::set_op_write() {
    if (socket_is_open_ && !op_write_) {
        op_write_ = true;
        socket_.watch_writable(true);
    }
}

// Netty: AbstractNioByteChannel.clearOpWrite. From now on a flush tries the socket again.
void WriteLoop::clear_op_write() {
    if (op_write_) {
        op_write_ = false;
        socket_.watch_writable(false);
    }
}

void WriteLoop::stop_watching() { socket_.watch_writable(false); }

void WriteLoop::socket_closed() {
    socket_is_open_ = false;
    op_write_ = false;
}

}  // namespace highwater
