// Between steps 2 and 4 of the journey: a write starts at the tail, and leaves at the head.

#pragma once

#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/transport.hpp"

// Internal: the two handlers that every pipeline has.
namespace highwater {

/// Netty: HeadContext. Outbound calls end here, always on the loop, and go on in transport.cpp.
class HeadHandler final : public ChannelHandler {
public:
    explicit HeadHandler(Transport& transport) : transport_(transport) {}

    [[gnu::flatten]] void write(ChannelHandlerContext& /*context*/, Ref<Message> message,
                                const Promise& promise) override {
        transport_.write(std::move(message), promise);
    }
    void flush(ChannelHandlerContext& /*context*/) override { transport_.flush(); }
    void close(ChannelHandlerContext& /*context*/, const Promise& promise) override {
        transport_.close(promise);
    }

private:
    Transport& transport_;
};

/// Netty: TailContext. Inbound events that nobody stopped end here. A message is released
/// as its Ref goes out of scope.
class TailHandler final : public ChannelHandler {
public:
    void channel_active(ChannelHandlerContext& /*context*/) override {}
    void channel_inactive(ChannelHandlerContext& /*context*/) override {}
    void channel_unregistered(ChannelHandlerContext& /*context*/) override {}
    void channel_read(ChannelHandlerContext& /*context*/, Ref<Message> /*message*/) override {}
    void channel_read_complete(ChannelHandlerContext& /*context*/) override {}
    void channel_writability_changed(ChannelHandlerContext& /*context*/) override {}
    void user_event_triggered(ChannelHandlerContext& /*context*/,
                              const std::any& /*event*/) override {}
    void exception_caught(ChannelHandlerContext& /*context*/, const Cause& cause) override {
        warn("no handler took an exception", cause);
    }
};

}  // namespace highwater
