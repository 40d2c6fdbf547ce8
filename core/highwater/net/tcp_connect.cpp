// Netty: Bootstrap.connect. All but connect() itself runs on the loop.

#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/net/selector.hpp"
#include "highwater/net/tcp_setup.hpp"

namespace highwater::net {

using asio::ip::tcp;

/// One attempt to connect. Its key keeps it alive.
class Connector : public std::enable_shared_from_this<Connector> {
public:
    Connector(EventLoop& loop, Address address, TcpOptions options)
        : loop_(loop), address_(std::move(address)), options_(std::move(options)), future_(loop) {}

    [[nodiscard]] const ConnectFuture& future() const { return future_; }

    void start(Nanoseconds timeout) {
        const auto self = shared_from_this();
        key_ = loop_.selector().add([self] { self->fail(self->loop_.rejection()); });
        if (timeout != Nanoseconds::zero()) {
            timer_ = loop_.schedule(
                timeout, [self] { self->finish(std::make_error_code(std::errc::timed_out)); });
        }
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
            open_socket(socket_.emplace(loop_.selector().context()), endpoint.protocol(), options_);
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
            succeed(init_channel(loop_, std::move(*socket_), options_, ActiveDuringInit::no));
        } catch (...) {
            fail(std::current_exception());
        }
    }

    // Netty: fulfillConnectPromise. What a listener writes goes ahead of a handler's greeting.
    void succeed(const Ref<Channel>& channel) {
        if (!channel->is_open()) {
            throw Error(ErrorKind::closed, "the channel was closed while it got its handlers");
        }
        *future_.channel_ = channel;
        future_.promise_.try_success();
        channel->transport().announce_active();
        future_.announced_.try_success();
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

Ref<Channel> ConnectFuture::sync() const {
    promise_.sync();
    if (!announced_.is_done() && !channel()->loop().in_event_loop()) {
        announced_.await();
    }
    return channel();
}

ConnectFuture connect(EventLoop& loop, const Address& address, TcpOptions options,
                      Nanoseconds timeout) {
    const auto connector = std::make_shared<Connector>(loop, address, std::move(options));
    if (!loop.post("connect", Submit::waking,
                   [connector, timeout] { connector->start(timeout); })) {
        connector->future().promise().try_failure(loop.rejection());
    }
    return connector->future();
}

}  // namespace highwater::net
