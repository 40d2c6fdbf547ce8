// Below the pipeline. Steps 4 to 9 of a write's journey all start from this class.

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

    // Starting: transport_start.cpp

    /// The three below, for a channel whose handlers are all there.
    void start();
    /// From here until it is closed, the channel keeps itself alive.
    void register_with_loop();
    /// Lets bytes go out. False if the socket is not connected, or it is active already.
    bool activate();
    /// Fires channel_active, and starts to read.
    void announce_active();
    /// Starts the gather limit again from the socket's SO_SNDBUF.
    void adopt_send_buffer_size();

    // Writing: transport.cpp

    /// Adds the message to the outbound buffer, however full that is, and sends nothing. It fails
    /// the promise if the output is closed, or the message is neither a buffer nor a file region.
    void write(Ref<Message> message, const Promise& promise);
    /// Marks all entries as flushed, and then calls flush0().
    void flush();
    /// Sends what is flushed already, unless the socket is known to be full or that is under way.
    void flush0();

    // Ending: transport_close.cpp

    /// Closes the socket, completes `promise`, and then fails every entry. channel_inactive
    /// follows from a task. A second close just succeeds.
    void close(const Promise& promise);
    /// Ends the output alone. Except in 4.0.29, it too fails every entry.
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
    [[gnu::noinline]] void filter_outbound_message(Ref<Message>& message) const;
    [[gnu::cold, gnu::noinline]] void refuse(Ref<Message> message, const Promise& promise,
                                             const Cause& cause) const;
    void write_flushed_entries();
    void handle_write_error(const Cause& error);

    void close(const Promise& promise, const Cause& flushed_cause, const Cause& unflushed_cause);
    void shutdown_output(const Promise& promise, const Cause& reason);
    [[nodiscard]] bool detach_buffer();
    void shut_down_socket(const Promise& promise);
    void fire_inactive_and_deregister(bool was_active);
    void deregister();
    [[nodiscard, gnu::cold, gnu::noinline]] Cause closed_error() const;

    Channel& channel_;
    std::unique_ptr<Socket> socket_;
    ChannelOutboundBuffer buffer_;
    WriteLoop write_loop_;
    ReadLoop read_loop_;
    Ref<Channel> registration_;   // Keeps an open channel alive, as a selector key does in Netty.
    Cause close_reason_;          // The write error that closed it, if one did.
    bool in_write_loop_ = false;  // The write loop is somewhere up the stack.

    // `attached_` is false where Netty sets its outboundBuffer field to null.
    alignas(cache_line_bytes) std::atomic<bool> attached_{true};
    std::atomic<bool> open_{true};
    std::atomic<bool> active_{false};
    std::atomic<bool> registered_{false};
};

/// Fails a write that never became an entry, and releases its message, in the release's order.
void fail_unbuffered_write(const Release& release, Ref<Message> message, const Promise& promise,
                           const Cause& cause);

}  // namespace highwater
