#pragma once

#include <atomic>
#include <memory>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/channel/read_loop.hpp"
#include "highwater/channel/socket.hpp"
#include "highwater/channel/write_loop.hpp"

namespace highwater {

/// Internal: what lies below the head of the pipeline (Netty: Channel.Unsafe). It owns the outbound
/// buffer and the socket. Only the channel's loop may call it, except for the questions.
///
/// Closing *detaches* the buffer and does not destroy it, because the close may come from a
/// listener while the write loop is still working on that buffer further up the stack.
class Transport final : public SocketEvents {
public:
    Transport(Channel& channel, std::unique_ptr<Socket> socket);

    // transport.cpp
    void start();
    void write(Ref<Message> message, const Promise& promise);
    void flush();
    void flush0();
    void adopt_send_buffer_size();

    // transport_close.cpp
    void close(const Promise& promise);
    void shutdown_output(const Promise& promise);
    /// Frees everything and calls nobody, for a simulation that ends with the channel open.
    void abandon();

    // Questions, for any thread.
    [[nodiscard]] bool is_open() const { return open_; }
    [[nodiscard]] bool is_active() const { return active_; }
    [[nodiscard]] bool is_registered() const { return registered_; }
    [[nodiscard]] ChannelOutboundBuffer* outbound_buffer() {
        return attached_ ? &buffer_ : nullptr;
    }

    [[nodiscard]] Socket& socket() const { return *socket_; }
    [[nodiscard]] const WriteLoop& write_loop() const { return write_loop_; }
    [[nodiscard]] ReadLoop& read_loop() { return read_loop_; }

private:
    void on_writable() override;
    void on_readable() override { read_loop_.run(); }
    void on_loop_shutdown() override { close(channel_.new_promise()); }
    void filter_outbound_message(Ref<Message>& message) const;
    void write_flushed_entries();
    void handle_write_error(const Cause& error);

    void close(const Promise& promise, const Cause& flushed_cause, const Cause& unflushed_cause);
    void shutdown_output(const Promise& promise, const Cause& reason);
    [[nodiscard]] bool detach_buffer();
    void shut_down_socket(const Promise& promise);
    void fire_inactive_and_deregister(bool was_active);
    void deregister();
    void invoke_later(std::string_view label, const std::function<void()>& work);
    [[nodiscard]] Cause closed_error() const;

    Channel& channel_;
    std::unique_ptr<Socket> socket_;
    ChannelOutboundBuffer buffer_;
    WriteLoop write_loop_;
    ReadLoop read_loop_;
    Ref<Channel> registration_;  // Keeps an open channel alive, as a selector key does in Netty.
    Cause close_reason_;
    bool in_flush0_ = false;

    alignas(cache_line_bytes) std::atomic<bool> attached_{true};
    std::atomic<bool> open_{true};
    std::atomic<bool> active_{false};
    std::atomic<bool> registered_{false};
};

/// Fails a write that never became an entry, and releases its message, in the release's order.
void fail_unbuffered_write(const Release& release, Ref<Message> message, const Promise& promise,
                           const Cause& cause);

}  // namespace highwater
