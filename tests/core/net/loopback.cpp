#include "core/net/loopback.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <random>
#include <system_error>
#include <thread>

namespace highwater::test {
namespace {

template <typename Result>
Result checked(Result result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), "the test's peer");
    }
    return result;
}

template <typename Value>
void set_option(int socket, int name, Value value) {
    checked(::setsockopt(socket, SOL_SOCKET, name, &value, sizeof value));
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

void on_loop(net::EventLoop& loop, const std::function<void()>& work) {
    const auto task = std::make_shared<std::packaged_task<void()>>(work);
    std::future<void> done = task->get_future();
    loop.execute([task] { (*task)(); });
    done.get();
}

Gate::Gate(net::EventLoop& loop) {
    const auto entered = std::make_shared<std::promise<void>>();
    const std::future<void> is_inside = entered->get_future();
    loop.execute([entered, opened = opened_.get_future().share()] {
        entered->set_value();
        opened.wait();
    });
    is_inside.wait();
}

Ref<ByteBuf> buffer_of(const Channel& channel, std::string_view text) {
    Ref<ByteBuf> buffer = channel.allocator().direct_buffer(std::ssize(text));
    buffer->write_string(text);
    return buffer;
}

std::string noise(std::size_t size) {
    std::string bytes(size, 0);
    std::minstd_rand random(1);
    for (char& byte : bytes) {
        byte = static_cast<char>(random());
    }
    return bytes;
}

Peer::Peer(Listens listens, int receive_buffer_size)
    : listener_(checked(::socket(AF_INET, SOCK_STREAM, 0))) {
    set_option(listener_, SO_RCVBUF, receive_buffer_size);
    set_option(listener_, SO_RCVTIMEO, timeval{.tv_sec = patience.count()});
    sockaddr_in local{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof local;
    checked(::bind(listener_, reinterpret_cast<sockaddr*>(&local), size));
    if (listens == Listens::yes) {
        checked(::listen(listener_, SOMAXCONN));
    }
    checked(::getsockname(listener_, reinterpret_cast<sockaddr*>(&local), &size));
    address_.port = ntohs(local.sin_port);
}

Peer::~Peer() {
    ::close(listener_);
    if (socket_ >= 0) {
        ::close(socket_);
    }
}

Ref<Channel> Peer::connect(net::EventLoop& loop, net::TcpOptions options) {
    Ref<Channel> channel = net::connect(loop, address_, std::move(options)).sync();
    socket_ = checked(::accept(listener_, nullptr, nullptr));
    return channel;
}

std::string Peer::read(std::size_t count) const {
    std::string bytes;
    std::array<char, 16'384> chunk{};
    while (bytes.size() < count) {
        const ssize_t got =
            ::recv(socket_, chunk.data(), std::min(chunk.size(), count - bytes.size()), 0);
        if (got == 0 || (got < 0 && errno == ECONNRESET)) {
            break;
        }
        bytes.append(chunk.data(), static_cast<std::size_t>(checked(got)));
    }
    return bytes;
}

void Peer::write(std::string_view bytes) const {
    checked(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

void Peer::shutdown_output() const { checked(::shutdown(socket_, SHUT_WR)); }

void Peer::reset() {
    set_option(socket_, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
    ::close(std::exchange(socket_, -1));
}

}  // namespace highwater::test
