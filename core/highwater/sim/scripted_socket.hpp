#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>

#include "highwater/channel/socket.hpp"

namespace highwater::trace {
class Recorder;
}  // namespace highwater::trace

namespace highwater::sim {

inline constexpr ByteCount unlimited = std::numeric_limits<ByteCount>::max();

struct SocketCall {
    bool is_file = false;
    std::size_t slices = 0;
    ByteCount offered = 0;
    ByteCount taken = 0;  ///< -1: it failed.
};

struct SocketOptions {
    ByteCount send_buffer_size = 65'536;
    /// Whether to keep every byte for accepted_bytes().
    bool keep_bytes = true;
    bool keep_crc = true;
    bool connected = true;
    /// What the peer sends beyond this stays with the peer, until a read makes room. At least 1.
    ByteCount receive_buffer_size = unlimited;
};

/// A socket whose kernel and peer do what the script says. A call takes the least of what it is
/// offered, the room in the send buffer, and the limit for one call.
class ScriptedSocket final : public Socket {
public:
    /// Throws std::invalid_argument for a receive buffer with no room.
    explicit ScriptedSocket(const SocketOptions& options);

    void set_limit_per_call(ByteCount bytes) { limit_per_call_ = bytes; }

    /// Bytes in the send buffer, which the peer has not read.
    [[nodiscard]] ByteCount held() const override { return held_; }
    /// All that the kernel has ever taken: how many bytes, their CRC-32, and the bytes.
    [[nodiscard]] ByteCount sent() const { return sent_; }
    [[nodiscard]] std::uint32_t crc() const { return crc_; }
    [[nodiscard]] const std::string& accepted_bytes() const { return accepted_; }
    [[nodiscard]] std::int64_t system_calls() const { return system_calls_; }

    /// Bytes that the peer has sent and the channel has not read.
    [[nodiscard]] ByteCount unread() const { return std::ssize(incoming_) - incoming_read_; }

    /// Observes each system call that sends.
    std::function<void(const SocketCall&)> on_call;
    /// Internal: the same for each that reads, with the bytes that it got, or -1 if it failed.
    std::function<void(ByteCount)> on_read;

    void attach(SocketEvents& events) override { events_ = &events; }
    [[nodiscard]] bool is_connected() const override { return options_.connected && !closed_; }
    [[nodiscard]] ByteCount send_buffer_size() const override { return options_.send_buffer_size; }
    void set_send_buffer_size(ByteCount bytes) override { options_.send_buffer_size = bytes; }
    [[nodiscard]] ByteCount write(std::span<const Slice> slices) override;
    [[nodiscard]] ByteCount send_file(FileRegion& region) override;
    void watch_writable(bool on) override { watched_ = on; }
    [[nodiscard]] ByteCount read(std::span<std::byte> into) override;
    void watch_readable(bool on) override { read_watched_ = on; }
    void shutdown_output() override;
    void close() noexcept override { closed_ = true; }
    [[nodiscard]] Input input() const override;

private:
    friend class Simulation;
    friend class World;

    void peer_read(ByteCount bytes);
    void peer_reset();
    void peer_write(std::string_view bytes);
    /// Whether a selector would report it.
    [[nodiscard]] bool is_ready() const { return is_writable() || is_readable(); }
    [[nodiscard]] bool is_writable() const;
    [[nodiscard]] bool is_readable() const;
    void select();

    /// Throws if the call fails, and otherwise returns how much it may take.
    [[nodiscard]] ByteCount begin_call(SocketCall call);
    void accept(Slice bytes);
    void report(const SocketCall& call);
    void report_read(ByteCount bytes) const;

    SocketOptions options_;
    SocketEvents* events_ = nullptr;
    trace::Recorder* recorder_ = nullptr;  // Its simulation's.
    ByteCount limit_per_call_ = unlimited;
    ByteCount held_ = 0;
    ByteCount sent_ = 0;
    std::int64_t system_calls_ = 0;
    std::uint32_t crc_ = 0;
    std::string accepted_;
    std::string incoming_;
    ByteCount incoming_read_ = 0;  // So much of its start is read already.
    bool input_ended_ = false;
    bool watched_ = false;
    bool read_watched_ = false;
    bool reset_ = false;
    bool output_shut_down_ = false;
    bool closed_ = false;
};

}  // namespace highwater::sim
