// Netty: ServerBootstrap.bind, and the accepting that follows.

#include <sys/socket.h>

#include <cerrno>
#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/net/selector.hpp"
#include "highwater/net/tcp_setup.hpp"

namespace highwater::net {

using asio::ip::tcp;

namespace {

/// These concern one connection, which was lost before it was accepted: see accept(2).
bool concerns_one_connection(int error) {
    return error == ECONNABORTED || error == EINTR || error == EPERM || error == EPROTO ||
           error == ENETDOWN || error == ENETUNREACH || error == ENONET || error == EHOSTDOWN ||
           error == EHOSTUNREACH || error == ENOPROTOOPT || error == EOPNOTSUPP;
}

}  // namespace

/// Netty: NioServerSocketChannel and ServerBootstrapAcceptor.
class Acceptor : public std::enable_shared_from_this<Acceptor> {
public:
    Acceptor(std::function<EventLoop&()> next_loop, Address address, ListenOptions options)
        : next_loop_(std::move(next_loop)),
          loop_(next_loop_()),
          address_(std::move(address)),
          options_(std::move(options)),
          socket_(loop_.selector().context()) {
        check(options_.child.channel);
        const tcp::endpoint endpoint = endpoint_of(address_);
        protocol_ = endpoint.protocol();
        try {
            open_socket(socket_, protocol_, options_.child);
            socket_.set_option(tcp::acceptor::reuse_address(true));
            socket_.non_blocking(true);
            socket_.bind(endpoint);
            socket_.listen(options_.backlog);
        } catch (const std::system_error& error) {
            throw std::system_error(error.code(), "listening on " + describe(address_));
        }
        address_.port = socket_.local_endpoint().port();
    }

    [[nodiscard]] const Address& address() const { return address_; }

    void start() {
        const bool is_accepted = loop_.post("listen", Submit::waking, [self = shared_from_this()] {
            self->key_ = self->loop_.selector().add([self] { self->close_now(); });
            self->watch();
        });
        if (!is_accepted) {
            std::rethrow_exception(loop_.rejection());
        }
    }

    // If the loop rejects this, it has ended, and has closed the socket on its way.
    Promise close() {
        loop_.post("close", Submit::essential, [self = shared_from_this()] { self->close_now(); });
        return closed_;
    }

private:
    static constexpr int max_accepts = 16;

    void watch() {
        if (socket_.is_open()) {
            socket_.async_wait(tcp::acceptor::wait_read,
                               loop_.selector().when_selected(
                                   key_, [this](std::error_code /*error*/) { accept(); }));
        }
    }

    // Not Asio's accept, which blocks after a lost connection, and lets children inherit the
    // socket.
    void accept() {
        for (int count = 0; count < max_accepts; ++count) {
            const int descriptor =
                ::accept4(socket_.native_handle(), nullptr, nullptr, SOCK_CLOEXEC);
            const int error = errno;
            if (descriptor >= 0) {
                hand_over(descriptor, next_loop_());
            } else if (error == EAGAIN) {
                break;
            } else if (!concerns_one_connection(error)) {
                pause(std::make_exception_ptr(std::system_error(error, std::system_category())));
                return;
            }
        }
        watch();
    }

    // Out of descriptors, most likely. The socket stays ready, so the loop would spin.
    void pause(const Cause& cause) {
        warn("accepting pauses for a second", cause);
        loop_.schedule(std::chrono::seconds(1), [self = shared_from_this()] { self->watch(); });
    }

    // A loop that is full or shutting down rejects the task, and that closes the socket.
    void hand_over(int descriptor, EventLoop& loop) {
        const auto socket = std::make_shared<tcp::socket>(loop.selector().context());
        try {
            adopt_descriptor(*socket, protocol_, descriptor);
        } catch (...) {
            warn("an accepted connection was dropped", std::current_exception());
            return;
        }
        loop.post("accepted", Submit::waking, [self = shared_from_this(), &loop, socket] {
            const Ref<Channel> channel =
                init_channel(loop, std::move(*socket), self->options_.child, ActiveDuringInit::yes);
            if (channel->is_active()) {
                channel->transport().announce_active();
            }
        });
    }

    void close_now() {
        std::error_code ignored;
        std::ignore = socket_.close(ignored);
        loop_.selector().cancel(key_);
        closed_.try_success();
    }

    const std::function<EventLoop&()> next_loop_;
    EventLoop& loop_;
    Address address_;
    const ListenOptions options_;
    const Promise closed_{loop_};
    tcp protocol_ = tcp::v4();
    tcp::acceptor socket_;
    Selector::Key key_ = 0;
};

const Address& Server::address() const { return acceptor_->address(); }

Promise Server::close() const { return acceptor_->close(); }

namespace {

Server start_server(std::function<EventLoop&()> next_loop, const Address& address,
                    ListenOptions options) {
    auto acceptor = std::make_shared<Acceptor>(std::move(next_loop), address, std::move(options));
    acceptor->start();
    return Server(std::move(acceptor));
}

}  // namespace

Server listen(EventLoopGroup& loops, const Address& address, ListenOptions options) {
    return start_server([&loops]() -> EventLoop& { return loops.next(); }, address,
                        std::move(options));
}

Server listen(EventLoop& loop, const Address& address, ListenOptions options) {
    return start_server([&loop]() -> EventLoop& { return loop; }, address, std::move(options));
}

}  // namespace highwater::net
