#pragma once

#include <asio/ip/tcp.hpp>
#include <optional>

#include "highwater/channel/socket.hpp"
#include "highwater/net/selector.hpp"

namespace highwater::net {

/// Internal: a connected, non-blocking TCP socket. Asio waits for it, but the data goes through
/// the system calls themselves, because Asio passes at most 64 slices and has no sendfile.
class TcpSocket final : public Socket {
public:
    TcpSocket(Selector& selector, asio::ip::tcp::socket socket);
    ~TcpSocket() override { close(); }

    void attach(SocketEvents& events) override;
    [[nodiscard]] bool is_connected() const override { return socket_.has_value(); }
    [[nodiscard]] ByteCount send_buffer_size() const override;
    void set_send_buffer_size(ByteCount bytes) override;
    [[nodiscard]] ByteCount held() const override;
    [[nodiscard]] ByteCount write(std::span<const Slice> slices) override;
    [[nodiscard]] ByteCount send_file(FileRegion& region) override;
    void watch_writable(bool on) override { watch(writing_, on); }
    [[nodiscard]] ByteCount read(std::span<std::byte> into) override;
    void watch_readable(bool on) override { watch(reading_, on); }
    void shutdown_output() override;
    void close() noexcept override;
    [[nodiscard]] Addresses addresses() const override;
    [[nodiscard]] Input input() const override;

private:
    /// OP_WRITE or OP_READ. A selector reports one for as long as it is set, and Asio only once.
    struct Interest {
        asio::socket_base::wait_type direction;
        bool is_set = false;
        bool is_awaited = false;
    };

    void watch(Interest& interest, bool on);
    /// Throws Error (closed) after close().
    [[nodiscard]] asio::ip::tcp::socket& open_socket() const;

    Selector& selector_;
    // Empty once closed, so that the channel's last reference may go on any thread.
    mutable std::optional<asio::ip::tcp::socket> socket_;
    Selector::Key key_ = 0;
    SocketEvents* events_ = nullptr;
    Interest writing_{asio::socket_base::wait_write};
    Interest reading_{asio::socket_base::wait_read};
};

}  // namespace highwater::net
