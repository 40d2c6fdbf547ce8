// Step 7 of a write's journey. The heart of it is do_write(), in write_loop.cpp.

#pragma once

#include <cstddef>
#include <limits>
#include <span>

#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/channel/socket.hpp"

namespace highwater {

/// Netty: NioSocketChannel.doWrite and its helpers. It moves flushed entries into the socket, and
/// ends in one of three ways:
///
///     all is sent           -->  OP_WRITE off
///     the socket is full    -->  OP_WRITE on; the selector resumes it when there is room
///     the spins are used up -->  OP_WRITE off; a task resumes it after other work had its turn
///
/// A *spin* is one system call. OP_WRITE asks the selector to report when the socket has room. The
/// *gather limit* is how many bytes one call is offered, unless the first buffer alone has more.
///
/// It runs on the channel's loop, and never inside itself. A socket error leaves it as an
/// exception.
class WriteLoop {
public:
    WriteLoop(Channel& channel, Socket& socket, ChannelOutboundBuffer& buffer);

    /// Runs the loop of the channel's release.
    void run();

    [[nodiscard]] bool op_write() const { return op_write_; }
    [[nodiscard]] ByteCount gather_limit() const { return gather_limit_; }

    /// Starts the gather limit again at twice the socket's send buffer.
    void reset_gather_limit(ByteCount send_buffer_size);

    /// The output is shut down. Netty leaves OP_WRITE on, and its selector then spins for nothing;
    /// the port keeps the flag but stops watching.
    void stop_watching();
    void socket_closed();

private:
    using Kind = trace::EventKind;

    /// The most slices that one system call takes on Linux (IOV_MAX).
    static constexpr std::size_t max_slices = 1024;
    /// The gather limit is an int in Netty. A doubling that would not fit is not made.
    static constexpr ByteCount max_gather_limit = std::numeric_limits<std::int32_t>::max();
    /// An attempt of this size or less never shrinks the gather limit.
    static constexpr ByteCount small_attempt = 4096;
    /// What do_write0() costs when the socket is full: more spins than there can be.
    static constexpr int socket_full = std::numeric_limits<int>::max();

    // write_loop.cpp

    /// Gathers and sends until all is sent, the socket is full, or `spin_count_` calls are made.
    void do_write();

    /// Fits the next offer to what the socket took: twice the attempt if it took all and that is
    /// more than the limit; half the attempt if it took less than half, unless that was small.
    void adjust_gather_limit(ByteCount attempted, ByteCount written);

    // write_loop_steps.cpp

    /// One system call. Returns the bytes taken.
    [[nodiscard]] ByteCount send(std::span<const Slice> slices);
    [[nodiscard]] ByteCount send_file(FileRegion& region);

    /// Deals with a first entry that cannot be gathered: an empty buffer or a file region.
    /// Returns what that cost in spins: 0, 1 or `socket_full`.
    [[nodiscard]] int do_write0();

    /// Arranges for the rest to be written later: by the selector if the socket is full, and
    /// otherwise by a task.
    void incomplete_write(bool socket_is_full);

    void set_op_write();
    void clear_op_write();

    // write_loop_4_0.cpp

    void do_write_4_0();
    void write_one_by_one_4_0();
    void incomplete_write_4_0(bool socket_is_full);

    Channel& channel_;
    Socket& socket_;
    ChannelOutboundBuffer& buffer_;
    const int spin_count_;
    trace::Traced<int, Kind::spins_left_set> spins_left_;
    trace::Traced<ByteCount, Kind::gather_limit_set> gather_limit_;
    trace::Traced<bool, Kind::op_write_set> op_write_;
    bool socket_is_open_ = true;
};

}  // namespace highwater
