// Within step 2 of the journey: which handler is next. Inbound events choose theirs the same way.

#include "highwater/channel/handler_context.hpp"

#include "highwater/channel/channel.hpp"

namespace highwater {

using trace::EventKind;

ChannelHandlerContext::ChannelHandlerContext(Channel& channel, EventExecutor& executor,
                                             OperationMask operations)
    : channel_(channel), executor_(executor), operations_(operations) {}

const ByteBufAllocator& ChannelHandlerContext::allocator() const { return channel_.allocator(); }

Promise ChannelHandlerContext::new_promise() const { return Promise(executor_, &channel_); }

// Netty: findContextOutbound, findContextInbound and skipContext. It runs on the caller's thread,
// with no lock. The head implements every outbound operation and the tail every inbound one, so the
// search always ends.
ChannelHandlerContext& ChannelHandlerContext::find_context(OperationMask wanted,
                                                           Operation operation) const {
    const bool outbound = (wanted & outbound_operations) != 0;
    const OperationMask direction = outbound ? outbound_operations : inbound_operations;
    ChannelHandlerContext* context = outbound ? previous_ : next_;
    while ((context->operations_ & wanted) == 0) {
        if ((context->operations_ & direction) != 0) {
            // A handler with an executor of its own is visited all the same. Otherwise a flush
            // could overtake the writes that are still waiting in that executor's queue.
            if (&context->executor_ != &executor_) {
                break;
            }
            trace::emit(EventKind::handler_skipped, context->trace_id_.load(), operation);
        }
        context = outbound ? context->previous_ : context->next_;
    }
    return *context;
}

// Netty: invokeHandler. On this handler's executor. While the call was on its way, the handler may
// have been removed, or not yet told that it is added. Then the call passes it by.
bool ChannelHandlerContext::takes_call(Operation operation) const {
    const State state = state_;
    const bool is_called = state == State::added || (state == State::removed &&
                                                     !channel_.release().bypasses_removed_handlers);
    trace::emit(is_called ? EventKind::handler_entered : EventKind::handler_skipped,
                trace_id_.load(), operation);
    return is_called;
}

}  // namespace highwater
