#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "highwater/channel/channel.hpp"
#include "highwater/net/event_loop_group.hpp"

// Opening TCP connections (Netty: Bootstrap and ServerBootstrap). Any thread may call these.
namespace highwater::net {

struct Address {
    /// An IPv4 or IPv6 address in digits. A name would need a lookup, which blocks.
    std::string ip = "127.0.0.1";
    /// For listen(), zero picks a free port.
    std::uint16_t port = 0;
};

struct TcpOptions {
    // With braces, GCC 12 warns the caller of `{.init = ...}` of a use before initialisation.
    ChannelOptions channel = ChannelOptions();
    /// SO_SNDBUF and SO_RCVBUF. Left unset, the kernel grows them as it sees fit.
    std::optional<int> send_buffer_size{};
    std::optional<int> receive_buffer_size{};
    /// TCP_NODELAY. A flush already says when to send, so Nagle's algorithm would only delay it.
    bool no_delay = true;
    /// Adds the handlers. It runs on the channel's loop, before channel_active. An accepted channel
    /// can send already; a client's cannot.
    std::function<void(Channel&)> init{};
};

/// A connection that is being made.
class ConnectFuture {
public:
    /// As in Netty, it succeeds just before channel_active. Cancelling it gives the attempt up.
    [[nodiscard]] const Promise& promise() const { return promise_; }
    /// Null until the promise has succeeded.
    [[nodiscard]] Ref<Channel> channel() const {
        return promise_.is_success() ? *channel_ : nullptr;
    }
    /// Blocks until after channel_active, and returns the channel or throws why there is none.
    Ref<Channel> sync() const;

private:
    friend class Connector;

    explicit ConnectFuture(EventLoop& loop) : promise_(loop), announced_(loop) {}

    Promise promise_;
    Promise announced_;
    std::shared_ptr<Ref<Channel>> channel_ = std::make_shared<Ref<Channel>>();
};

/// Every error, a bad address or option too, fails the promise. A timeout of zero means none.
[[nodiscard]] ConnectFuture connect(EventLoop& loop, const Address& address,
                                    TcpOptions options = {},
                                    Nanoseconds timeout = std::chrono::seconds(30));

struct ListenOptions {
    /// SO_BACKLOG. The kernel caps it at net.core.somaxconn.
    int backlog = 4096;
    /// For each accepted channel (Netty: childOption and childHandler).
    TcpOptions child{};
};

class Acceptor;

/// A listening socket. It closes when this handle goes; the channels it accepted stay open.
class Server {
public:
    /// Internal: use listen().
    explicit Server(std::shared_ptr<Acceptor> acceptor) : acceptor_(std::move(acceptor)) {}
    ~Server() { close(); }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// With the port that it really has.
    [[nodiscard]] const Address& address() const;
    /// The promise succeeds when the port is free again.
    Promise close() const;

private:
    std::shared_ptr<Acceptor> acceptor_;
};

/// Listens at once, or throws std::system_error; for bad options, std::invalid_argument. Accepted
/// channels go to each loop in turn.
[[nodiscard]] Server listen(EventLoopGroup& loops, const Address& address, ListenOptions options);
[[nodiscard]] Server listen(EventLoop& loop, const Address& address, ListenOptions options);

}  // namespace highwater::net
