// Before the first journey: a channel joins its loop, and becomes active. All of it is on the loop.

#include <utility>

#include "highwater/channel/transport.hpp"

namespace highwater {

Transport::Transport(Channel& channel, std::unique_ptr<Socket> socket)
    : channel_(channel),
      socket_(std::move(socket)),
      buffer_(channel),
      write_loop_(channel, *socket_, buffer_),
      read_loop_(channel, *socket_) {
    socket_->attach(*this);
}

// Netty: AbstractUnsafe.register0. net/ takes its steps one by one, with the handlers in between.
void Transport::start() {
    const trace::Frame frame("Transport::start", channel_.trace_about());
    register_with_loop();
    if (activate()) {
        announce_active();
    }
}

void Transport::register_with_loop() {
    if (open_) {
        registration_ = Ref(channel_);
        registered_ = true;
    }
}

// Netty asks the socket each time. The port keeps a flag, as only the loop may touch its socket.
bool Transport::activate() { return open_ && socket_->is_connected() && !active_.exchange(true); }

// Netty: HeadContext.channelActive. Reading starts last, so a handler can still turn it off.
void Transport::announce_active() {
    channel_.pipeline().head().fire_channel_active();
    read_loop_.update_interest();
}

// Netty: NioSocketChannelConfig.setSendBufferSize. The kernel may give another size than was asked
// for, so the socket is asked.
void Transport::adopt_send_buffer_size() {
    const ByteCount size = socket_->send_buffer_size();
    trace::emit(trace::EventKind::send_buffer_set, 0, size);
    write_loop_.reset_gather_limit(size);
}

}  // namespace highwater
