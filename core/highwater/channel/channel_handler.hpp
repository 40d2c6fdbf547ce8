// A stop on a write's journey: your own code, called in step 2.

#pragma once

#include <any>

#include "highwater/buffer/message.hpp"
#include "highwater/loop/promise.hpp"

namespace highwater {

class ChannelHandlerContext;

/// The user event that follows a shutdown of the output.
struct ChannelOutputShutdownEvent {};
/// The user event for the end of the input, on a channel that allows half closure.
struct ChannelInputShutdownEvent {};

/// Netty: ChannelDuplexHandler. Each method passes the call on to the next handler. Override those
/// that you need; the pipeline skips a handler for the others.
///
/// All calls come on the handler's executor, so a handler of one channel needs no locks.
class ChannelHandler {
public:
    virtual ~ChannelHandler() = default;

    virtual void handler_added(ChannelHandlerContext& /*context*/) {}
    virtual void handler_removed(ChannelHandlerContext& /*context*/) {}

    // Outbound: from the tail towards the head and the socket. If write or close throws, the
    // promise fails. If any other method throws, exception_caught of the same handler is called.

    virtual void write(ChannelHandlerContext& context, Ref<Message> message,
                       const Promise& promise);
    virtual void flush(ChannelHandlerContext& context);
    virtual void close(ChannelHandlerContext& context, const Promise& promise);

    // Inbound: from the head towards the tail.

    virtual void channel_active(ChannelHandlerContext& context);
    virtual void channel_inactive(ChannelHandlerContext& context);
    virtual void channel_unregistered(ChannelHandlerContext& context);
    virtual void channel_read(ChannelHandlerContext& context, Ref<Message> message);
    virtual void channel_read_complete(ChannelHandlerContext& context);
    /// A hint with no value, which may be stale when it arrives: ask the channel again.
    virtual void channel_writability_changed(ChannelHandlerContext& context);
    virtual void user_event_triggered(ChannelHandlerContext& context, const std::any& event);
    virtual void exception_caught(ChannelHandlerContext& context, const Cause& cause);
};

}  // namespace highwater
