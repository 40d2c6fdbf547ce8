// The way back: how events travel from one handler to the next, away from the socket. A write's
// journey causes one of them, channel_writability_changed, in steps 3, 5 and 8.

#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/handler_context.hpp"

namespace highwater {
namespace {

// Netty: invokeExceptionCaught. If this handler throws too, there is nobody left to tell.
void call_exception_caught(ChannelHandler& handler, ChannelHandlerContext& context,
                           const Cause& cause) {
    int& depth = ThreadContext::current().nested_exception_handlers;
    ++depth;
    try {
        handler.exception_caught(context, cause);
    } catch (...) {
        warn("exception_caught threw", std::current_exception());
    }
    --depth;
}

}  // namespace

// Netty has this once for each event: fireChannelActive, invokeChannelActive, and so on. Any thread
// may fire; `call` runs on the executor of the next handler that wants the event.
template <typename Call>
void ChannelHandlerContext::fire(Operation operation, Call call) {
    const trace::Frame frame("ChannelHandlerContext::fire", channel_.trace_about());
    ChannelHandlerContext& target = find_context(mask_of(operation), operation);
    auto invoke = [&target, operation, call = std::move(call)]() mutable {
        if (!target.takes_call(operation)) {
            target.fire(operation, std::move(call));
            return;
        }
        const HandlerLease::Scope leased(target.lease_);
        try {
            call(*target.handler_, target);
        } catch (...) {
            target.handle_own_exception(std::current_exception());
        }
    };
    if (target.executor_.in_event_loop()) {
        invoke();
    } else {
        channel_.post(target.executor_, "event", std::move(invoke));
    }
}

// Netty: notifyHandlerException. On this handler's executor. With no promise to fail, the handler
// that threw is the first to hear of it.
void ChannelHandlerContext::handle_own_exception(const Cause& cause) {
    if (ThreadContext::current().nested_exception_handlers > 0) {
        // Handling it could recur for ever.
        warn("a handler threw beneath exception_caught", cause);
    } else if (takes_call(Operation::exception)) {
        call_exception_caught(*handler_, *this, cause);
    } else {
        fire_exception_caught(cause);
    }
}

void ChannelHandlerContext::fire_channel_active() {
    fire(Operation::active, std::mem_fn(&ChannelHandler::channel_active));
}

void ChannelHandlerContext::fire_channel_inactive() {
    fire(Operation::inactive, std::mem_fn(&ChannelHandler::channel_inactive));
}

void ChannelHandlerContext::fire_channel_unregistered() {
    fire(Operation::unregistered, std::mem_fn(&ChannelHandler::channel_unregistered));
}

void ChannelHandlerContext::fire_channel_read(Ref<Message> message) {
    fire(Operation::read, [message = std::move(message)](ChannelHandler& handler,
                                                         ChannelHandlerContext& context) mutable {
        handler.channel_read(context, std::move(message));
    });
}

void ChannelHandlerContext::fire_channel_read_complete() {
    fire(Operation::read_complete, std::mem_fn(&ChannelHandler::channel_read_complete));
}

void ChannelHandlerContext::fire_channel_writability_changed() {
    fire(Operation::writability_changed, std::mem_fn(&ChannelHandler::channel_writability_changed));
}

void ChannelHandlerContext::fire_user_event_triggered(const std::any& event) {
    fire(Operation::user_event, [event](ChannelHandler& handler, ChannelHandlerContext& context) {
        handler.user_event_triggered(context, event);
    });
}

void ChannelHandlerContext::fire_exception_caught(const Cause& cause) {
    fire(Operation::exception, [cause](ChannelHandler& handler, ChannelHandlerContext& context) {
        call_exception_caught(handler, context, cause);
    });
}

}  // namespace highwater
