#include "highwater/net/tcp_socket.hpp"

#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <string>
#include <utility>

#include "highwater/loop/error.hpp"
#include "highwater/net/io_vectors.hpp"

namespace highwater::net {
namespace {

/// The bytes that a non-blocking call has moved. "Try again" is none; any other error throws.
ByteCount bytes_moved(ssize_t result, const char* call) {
    if (result < 0 && errno != EAGAIN && errno != EINTR) {
        throw std::system_error(errno, std::generic_category(), call);
    }
    return std::max<ByteCount>(result, 0);
}

/// "127.0.0.1:80" or "[::1]:80". A connection that was reset has no remote address.
std::string address_text(const asio::ip::tcp::endpoint& endpoint, const std::error_code& error) {
    if (error) {
        return "";
    }
    const std::string ip = endpoint.address().to_string();
    return (endpoint.address().is_v6() ? "[" + ip + "]" : ip) + ":" +
           std::to_string(endpoint.port());
}

}  // namespace

TcpSocket::TcpSocket(Selector& selector, asio::ip::tcp::socket socket)
    : selector_(selector), socket_(std::move(socket)) {
    socket_->non_blocking(true);
}

void TcpSocket::attach(SocketEvents& events) {
    events_ = &events;
    key_ = selector_.add([&events] { events.on_loop_shutdown(); });
}

// Asio halves what Linux reports, just as Java does.
ByteCount TcpSocket::send_buffer_size() const {
    asio::socket_base::send_buffer_size option;
    open_socket().get_option(option);
    return option.value();
}

void TcpSocket::set_send_buffer_size(ByteCount bytes) {
    open_socket().set_option(asio::socket_base::send_buffer_size(
        static_cast<int>(std::clamp<ByteCount>(bytes, 0, std::numeric_limits<int>::max()))));
}

ByteCount TcpSocket::held() const {
    int bytes = 0;
    bytes_moved(::ioctl(open_socket().native_handle(), SIOCOUTQ, &bytes), "ioctl");
    return bytes;
}

// The end of step 7 of a write's journey. The kernel copies what fits into its send buffer, and
// returns at once. If nothing fits, EAGAIN becomes 0. Back to WriteLoop::do_write.
ByteCount TcpSocket::write(std::span<const Slice> slices) {
    const std::span<iovec> vectors = io_vectors_for(slices);
    msghdr message{};
    message.msg_iov = vectors.data();
    message.msg_iovlen = vectors.size();
    return bytes_moved(::sendmsg(open_socket().native_handle(), &message, MSG_NOSIGNAL), "sendmsg");
}

ByteCount TcpSocket::send_file(FileRegion& region) {
    off_t position = region.position();
    return bytes_moved(::sendfile(open_socket().native_handle(), region.descriptor(), &position,
                                  static_cast<std::size_t>(region.remaining())),
                       "sendfile");
}

ByteCount TcpSocket::read(std::span<std::byte> into) {
    const ssize_t result = ::recv(open_socket().native_handle(), into.data(), into.size(), 0);
    return result == 0 ? end_of_stream : bytes_moved(result, "recv");
}

// Java's SelectionKey.interestOps. Asio has no thread of its own: `on_ready` runs on the loop, from
// Selector::process_selected. Clearing an interest costs no system call: a wait that is under way
// ends, and is ignored.
void TcpSocket::watch(Interest& interest, bool on) {
    interest.is_set = on;
    if (!on || !socket_ || std::exchange(interest.is_awaited, true)) {
        return;
    }
    // An error counts as ready. The read or write that follows will say what it is.
    const auto on_ready = [this, &interest](std::error_code /*error*/) {
        interest.is_awaited = false;
        if (interest.is_set) {
            // The events are the Transport. Even if it closes, a queued task keeps this alive.
            &interest == &writing_ ? events_->on_writable() : events_->on_readable();
            watch(interest, interest.is_set);  // Asio reports only once, so ask again.
        }
    };
    socket_->async_wait(interest.direction, selector_.when_selected(key_, on_ready));
}

void TcpSocket::shutdown_output() { open_socket().shutdown(asio::socket_base::shutdown_send); }

void TcpSocket::close() noexcept {
    if (socket_) {
        selector_.cancel(key_);
        socket_.reset();
    }
}

Socket::Addresses TcpSocket::addresses() const {
    std::error_code error;
    return {.local = address_text(open_socket().local_endpoint(error), error),
            .remote = address_text(open_socket().remote_endpoint(error), error)};
}

// The capacity is the kernel's own figure, which is twice what was asked for. It has to cover the
// kernel's book-keeping too, so the buffer is full before that many bytes have come: see socket(7).
Socket::Input TcpSocket::input() const {
    int unread = 0;
    int capacity = 0;
    socklen_t size = sizeof capacity;
    if (!socket_ || ::ioctl(socket_->native_handle(), SIOCINQ, &unread) != 0 ||
        ::getsockopt(socket_->native_handle(), SOL_SOCKET, SO_RCVBUF, &capacity, &size) != 0) {
        return {};
    }
    return {.held = unread, .capacity = capacity};
}

asio::ip::tcp::socket& TcpSocket::open_socket() const {
    if (!socket_) {
        throw Error(ErrorKind::closed, "the socket is closed");
    }
    return *socket_;
}

}  // namespace highwater::net
