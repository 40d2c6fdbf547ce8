// Where step 7 of a write's journey leaves the port. net/tcp_socket.cpp is the real socket, and
// sim/scripted_socket.cpp the one that lessons use.

#pragma once

#include <span>
#include <string>

#include "highwater/buffer/byte_buf.hpp"
#include "highwater/buffer/file_region.hpp"

namespace highwater {

/// What a socket tells its channel, on the channel's loop.
class SocketEvents {
public:
    /// The selector has found room in the send buffer, or an error.
    virtual void on_writable() = 0;
    /// The selector has found bytes to read, the end of the stream, or an error.
    virtual void on_readable() = 0;
    /// The loop is shutting down, and the channel has to close.
    virtual void on_loop_shutdown() = 0;

protected:
    virtual ~SocketEvents() = default;
};

/// A non-blocking stream socket: all that the channel code knows of the world below it. It is
/// used only on the channel's loop, and reports errors by throwing.
class Socket {
public:
    static constexpr ByteCount end_of_stream = -1;

    virtual ~Socket() = default;

    /// Called once, before anything else.
    virtual void attach(SocketEvents& events) = 0;

    [[nodiscard]] virtual bool is_connected() const = 0;

    /// SO_SNDBUF as Java reports it, which on Linux is half of what getsockopt says.
    [[nodiscard]] virtual ByteCount send_buffer_size() const = 0;
    virtual void set_send_buffer_size(ByteCount bytes) = 0;
    /// The bytes in the send buffer. The port never asks, as Netty cannot; it is for showing.
    [[nodiscard]] virtual ByteCount held() const = 0;

    /// One system call each. They return how many bytes the kernel took: zero if it has no room.
    [[nodiscard]] virtual ByteCount write(std::span<const Slice> slices) = 0;
    [[nodiscard]] virtual ByteCount send_file(FileRegion& region) = 0;

    /// OP_WRITE: while it is on, on_writable() is called whenever there is room.
    virtual void watch_writable(bool on) = 0;

    /// One system call. Returns the bytes read, zero if none have arrived, or `end_of_stream`.
    [[nodiscard]] virtual ByteCount read(std::span<std::byte> into) = 0;
    /// OP_READ: while it is on, on_readable() is called whenever there is something to read.
    virtual void watch_readable(bool on) = 0;

    virtual void shutdown_output() = 0;
    virtual void close() noexcept = 0;

    // The rest is for showing. What a socket does not know is empty, or -1.

    struct Addresses {
        std::string local;
        std::string remote;
    };
    [[nodiscard]] virtual Addresses addresses() const { return {}; }

    /// The bytes that the peer has sent, and the channel has not read.
    struct Input {
        ByteCount held = -1;      ///< In the receive buffer,
        ByteCount capacity = -1;  ///< which can take this many.
        ByteCount waiting = -1;   ///< Still with the peer, for lack of room.
    };
    [[nodiscard]] virtual Input input() const { return {}; }
};

}  // namespace highwater
