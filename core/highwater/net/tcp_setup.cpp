#include "highwater/net/tcp_setup.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/net/tcp_socket.hpp"

namespace highwater::net {

using asio::ip::tcp;

std::string describe(const Address& address) {
    return address.ip + " port " + std::to_string(address.port);
}

tcp::endpoint endpoint_of(const Address& address) {
    std::error_code error;
    const asio::ip::address ip = asio::ip::make_address(address.ip, error);
    if (error) {
        throw std::system_error(error, "\"" + address.ip + "\" is not an IP address in digits");
    }
    return {ip, address.port};
}

int open_descriptor(const tcp& protocol) {
    const int descriptor = ::socket(protocol.family(), SOCK_STREAM | SOCK_CLOEXEC, IPPROTO_TCP);
    if (descriptor < 0) {
        throw std::system_error(errno, std::system_category(), "socket");
    }
    return descriptor;
}

Ref<Channel> init_channel(EventLoop& loop, tcp::socket socket, const TcpOptions& options,
                          ActiveDuringInit active) {
    auto channel = make_ref<Channel>(
        loop, std::make_unique<TcpSocket>(loop.selector(), std::move(socket)), options.channel);
    Transport& transport = channel->transport();
    transport.register_with_loop();
    if (active == ActiveDuringInit::yes) {
        transport.activate();
    }
    try {
        if (options.init) {
            options.init(*channel);
        }
    } catch (...) {
        transport.close(channel->new_promise());
        throw;
    }
    transport.activate();
    return channel;
}

}  // namespace highwater::net
