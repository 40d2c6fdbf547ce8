// No part of a write's journey, but often its cause: most writes answer a read.

#pragma once

#include <atomic>
#include <source_location>

#include "highwater/channel/socket.hpp"

namespace highwater {

class Channel;

/// Internal: the read side (Netty: AbstractNioByteChannel.NioByteUnsafe.read). It fires
/// channel_read for each buffer that the socket fills, and then channel_read_complete once.
/// Only the channel's loop may call it.
class ReadLoop {
public:
    ReadLoop(Channel& channel, Socket& socket);

    /// The socket has something to read.
    void run();

    /// Any thread may ask this.
    [[nodiscard]] bool is_auto_read() const { return auto_read_; }
    void set_auto_read(bool on);
    /// The request passes through the pipeline, and ends in begin_read().
    void request_read();
    void begin_read();

    /// Sets OP_READ if the channel is active and somebody wants its input, and else clears it.
    void update_interest();

private:
    /// Like the spin count, it keeps one busy peer from holding the loop.
    static constexpr int max_reads = 16;

    [[nodiscard]] bool has_input() const;
    /// False at the end of the stream.
    [[nodiscard]] bool read_buffers();
    void adjust_buffer_size(ByteCount received);
    void end_input();
    [[gnu::noinline]] void trace_received(
        ByteCount bytes, std::source_location where = std::source_location::current()) const;

    Channel& channel_;
    Socket& socket_;
    ByteCount buffer_size_;
    std::atomic<bool> auto_read_;
    bool op_read_;
    bool read_requested_ = false;
    bool input_ended_ = false;
};

}  // namespace highwater
