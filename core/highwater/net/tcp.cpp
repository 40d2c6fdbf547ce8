#include "highwater/net/tcp.hpp"

#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/net/tcp_socket.hpp"

namespace highwater::net {
namespace {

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

// It has to come before the handshake, which fixes the scale of the window. An accepted socket
// inherits these from the listening one.
template <typename AnySocket>
void configure(AnySocket& socket, const TcpOptions& options) {
    socket.set_option(tcp::no_delay(options.no_delay));
    if (options.send_buffer_size) {
        socket.set_option(tcp::socket::send_buffer_size(*options.send_buffer_size));
    }
    if (options.receive_buffer_size) {
        socket.set_option(tcp::socket::receive_buffer_size(*options.receive_buffer_size));
    }
}

// Netty: initAndRegister. REQUIRES: loop.in_event_loop().
Ref<Channel> start_channel(EventLoop& loop, tcp::socket socket, const TcpOptions& options) {
    auto channel = make_ref<Channel>(
        loop, std::make_unique<TcpSocket>(loop.selector(), std::move(socket)), options.channel);
    try {
        if (options.init) {
            options.init(*channel);
        }
    } catch (...) {
        channel->transport().close(channel->new_promise());
        throw;
    }
    channel->start();
    return channel;
}

}  // namespace

/// One attempt to connect. Its key keeps it alive.
class Connector : public std::enable_shared_from_this<Connector> {
public:
    Connector(EventLoop& loop, Address address, TcpOptions options)
        : loop_(loop), address_(std::move(address)), options_(std::move(options)), future_(loop) {}

    [[nodiscard]] const ConnectFuture& future() const { return future_; }

    void start(Nanoseconds timeout) {
        const auto self = shared_from_this();
        key_ = loop_.selector().add([self] { self->fail(self->loop_.rejection()); });
        timer_ = loop_.schedule(
            timeout, [self] { self->finish(std::make_error_code(std::errc::timed_out)); });
        // However the attempt ends, even by the caller's cancel.
        future_.promise_.add_listener([weak = weak_from_this()](const Promise& /*done*/) {
            if (const auto connector = weak.lock()) {
                connector->clean_up();
            }
        });
        if (future_.promise_.is_done()) {
            return;
        }
        try {
            const tcp::endpoint endpoint = endpoint_of(address_);
            configure(socket_.emplace(loop_.selector().context(), endpoint.protocol()), options_);
            socket_->async_connect(endpoint,
                                   loop_.selector().when_selected(
                                       key_, [this](std::error_code error) { finish(error); }));
        } catch (...) {
            fail(std::current_exception());
        }
    }

private:
    void finish(std::error_code error) {
        const auto self = shared_from_this();
        if (future_.promise_.is_done() || !future_.promise_.set_uncancellable()) {
            return;
        }
        try {
            if (error) {
                throw std::system_error(error, "connecting to " + describe(address_));
            }
            *future_.channel_ = start_channel(loop_, std::move(*socket_), options_);
            future_.promise_.try_success();
        } catch (...) {
            fail(std::current_exception());
        }
    }

    void fail(const Cause& cause) {
        clean_up();
        future_.promise_.try_failure(cause);
    }

    void clean_up() {
        socket_.reset();
        loop_.cancel(timer_);
        loop_.selector().cancel(key_);
    }

    EventLoop& loop_;
    const Address address_;
    const TcpOptions options_;
    const ConnectFuture future_;
    std::optional<tcp::socket> socket_;
    Selector::Key key_ = 0;
    Timer timer_;
};

ConnectFuture connect(EventLoop& loop, const Address& address, TcpOptions options,
                      Nanoseconds timeout) {
    const auto connector = std::make_shared<Connector>(loop, address, std::move(options));
    if (!loop.post("connect", Submit::waking,
                   [connector, timeout] { connector->start(timeout); })) {
        connector->future().promise().try_failure(loop.rejection());
    }
    return connector->future();
}

/// Netty: NioServerSocketChannel and ServerBootstrapAcceptor.
class Acceptor : public std::enable_shared_from_this<Acceptor> {
public:
    Acceptor(std::function<EventLoop&()> next_loop, Address address, ListenOptions options)
        : next_loop_(std::move(next_loop)),
          loop_(next_loop_()),
          address_(std::move(address)),
          options_(std::move(options)),
          socket_(loop_.selector().context()) {
        const tcp::endpoint endpoint = endpoint_of(address_);
        try {
            socket_.open(endpoint.protocol());
            socket_.set_option(tcp::acceptor::reuse_address(true));
            configure(socket_, options_.child);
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

    void accept() {
        for (int count = 0; count < max_accepts; ++count) {
            std::error_code error;
            EventLoop& child_loop = waiting_loop_ != nullptr ? *waiting_loop_ : next_loop_();
            tcp::socket accepted(child_loop.selector().context());
            socket_.accept(accepted, error);
            waiting_loop_ = error ? &child_loop : nullptr;
            if (error == asio::error::would_block || error == asio::error::connection_aborted) {
                break;
            }
            if (error) {
                // Out of descriptors, most likely. The socket stays ready, so the loop would spin.
                warn("accepting pauses for a second",
                     std::make_exception_ptr(std::system_error(error)));
                loop_.schedule(std::chrono::seconds(1),
                               [self = shared_from_this()] { self->watch(); });
                return;
            }
            hand_over(child_loop, std::make_shared<tcp::socket>(std::move(accepted)));
        }
        watch();
    }

    // A loop that is full or shutting down rejects the task, and that closes the socket.
    void hand_over(EventLoop& loop, const std::shared_ptr<tcp::socket>& socket) {
        loop.post("accepted", Submit::waking, [self = shared_from_this(), &loop, socket] {
            start_channel(loop, std::move(*socket), self->options_.child);
        });
    }

    void close_now() {
        std::error_code ignored;
        socket_.close(ignored);
        loop_.selector().cancel(key_);
        closed_.try_success();
    }

    const std::function<EventLoop&()> next_loop_;
    EventLoop& loop_;
    EventLoop* waiting_loop_ = nullptr;  // Its turn came when there was nothing to accept.
    Address address_;
    const ListenOptions options_;
    const Promise closed_{loop_};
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
