#pragma once

#include <functional>
#include <future>
#include <string>

#include "highwater/net/tcp.hpp"

namespace highwater::test {

/// Far longer than anything takes, even on a machine that is overloaded. Only a failure waits it.
inline constexpr std::chrono::seconds patience{60};

/// Whether `condition` comes true within `patience`.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Runs `work` on the loop, and waits for it.
void on_loop(net::EventLoop& loop, const std::function<void()>& work);

/// Keeps a loop inside one task until it is opened, so that work piles up behind.
class Gate {
public:
    explicit Gate(net::EventLoop& loop);
    void open() { opened_.set_value(); }

private:
    std::promise<void> opened_;
};

[[nodiscard]] Ref<ByteBuf> buffer_of(const Channel& channel, std::string_view text);
/// Bytes with no short period, so that any loss or swap shows.
[[nodiscard]] std::string noise(std::size_t size);

/// The other end of one connection, in plain blocking system calls that share no code with the
/// port.
class Peer {
public:
    /// One that does not listen still holds its port.
    enum class Listens : bool { no, yes };

    explicit Peer(Listens listens = Listens::yes, int receive_buffer_size = 65'536);
    ~Peer();
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;

    [[nodiscard]] const net::Address& address() const { return address_; }
    /// Connects a channel to this peer.
    [[nodiscard]] Ref<Channel> connect(net::EventLoop& loop, net::TcpOptions options = {});

    /// Fewer than `count` bytes only if the stream ends or breaks.
    [[nodiscard]] std::string read(std::size_t count) const;
    [[nodiscard]] std::string read_to_end() const { return read(std::string::npos); }
    void write(std::string_view bytes) const;
    void shutdown_output() const;
    void reset();

private:
    net::Address address_;
    int listener_;
    int socket_ = -1;
};

}  // namespace highwater::test
