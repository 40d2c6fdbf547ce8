// What a handler does at step 2 of the journey unless it overrides the method: it passes the call
// on. Netty marks these with @Skip; handler_mask.hpp does that job here.

#include "highwater/channel/channel_handler.hpp"

#include <utility>

#include "highwater/channel/handler_context.hpp"

namespace highwater {

void ChannelHandler::write(ChannelHandlerContext& context, Ref<Message> message,
                           const Promise& promise) {
    context.write(std::move(message), promise);
}

void ChannelHandler::flush(ChannelHandlerContext& context) { context.flush(); }

void ChannelHandler::close(ChannelHandlerContext& context, const Promise& promise) {
    context.close(promise);
}

void ChannelHandler::channel_active(ChannelHandlerContext& context) {
    context.fire_channel_active();
}

void ChannelHandler::channel_inactive(ChannelHandlerContext& context) {
    context.fire_channel_inactive();
}

void ChannelHandler::channel_unregistered(ChannelHandlerContext& context) {
    context.fire_channel_unregistered();
}

void ChannelHandler::channel_read(ChannelHandlerContext& context, Ref<Message> message) {
    context.fire_channel_read(std::move(message));
}

void ChannelHandler::channel_read_complete(ChannelHandlerContext& context) {
    context.fire_channel_read_complete();
}

void ChannelHandler::channel_writability_changed(ChannelHandlerContext& context) {
    context.fire_channel_writability_changed();
}

void ChannelHandler::user_event_triggered(ChannelHandlerContext& context, const std::any& event) {
    context.fire_user_event_triggered(event);
}

void ChannelHandler::exception_caught(ChannelHandlerContext& context, const Cause& cause) {
    context.fire_exception_caught(cause);
}

}  // namespace highwater
