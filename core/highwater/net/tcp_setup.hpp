#pragma once

#include <unistd.h>

#include <asio/ip/tcp.hpp>
#include <string>

#include "highwater/net/tcp.hpp"

// Internal: what connecting and listening have in common.
namespace highwater::net {

[[nodiscard]] std::string describe(const Address& address);
[[nodiscard]] asio::ip::tcp::endpoint endpoint_of(const Address& address);

/// A socket that no child process inherits. Otherwise the peer would see no close while the child
/// lives. Asio's own calls cannot say so, and a flag set afterwards would race with a fork.
[[nodiscard]] int open_descriptor(const asio::ip::tcp& protocol);

/// Hands a descriptor to Asio, or closes it and throws.
template <typename AnySocket>
void adopt_descriptor(AnySocket& socket, const asio::ip::tcp& protocol, int descriptor) {
    try {
        socket.assign(protocol, descriptor);
    } catch (...) {
        ::close(descriptor);
        throw;
    }
}

/// Opens a connecting or listening socket. The options have to come before the handshake, which
/// fixes the scale of the window. An accepted socket inherits them from the listening one.
template <typename AnySocket>
void open_socket(AnySocket& socket, const asio::ip::tcp& protocol, const TcpOptions& options) {
    using asio::ip::tcp;
    adopt_descriptor(socket, protocol, open_descriptor(protocol));
    socket.set_option(tcp::no_delay(options.no_delay));
    if (options.send_buffer_size) {
        socket.set_option(tcp::socket::send_buffer_size(*options.send_buffer_size));
    }
    if (options.receive_buffer_size) {
        socket.set_option(tcp::socket::receive_buffer_size(*options.receive_buffer_size));
    }
}

/// Whether a channel can send while its handlers are being added. In Netty an accepted one can,
/// and a client gets its handlers before it connects.
enum class ActiveDuringInit : bool { no, yes };

/// Netty: initAndRegister. The channel is active, but has not said so, unless `init` has closed it.
/// REQUIRES: loop.in_event_loop().
[[nodiscard]] Ref<Channel> init_channel(EventLoop& loop, asio::ip::tcp::socket socket,
                                        const TcpOptions& options, ActiveDuringInit active);

}  // namespace highwater::net
