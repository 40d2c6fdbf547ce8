#include "highwater/channel/handler_context.hpp"

#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater {

using trace::EventKind;

ChannelHandlerContext::ChannelHandlerContext(Channel& channel, EventExecutor& executor,
                                             std::string name,
                                             std::shared_ptr<ChannelHandler> handler,
                                             OperationMask operations)
    : channel_(channel),
      executor_(executor),
      name_(std::move(name)),
      handler_(std::move(handler)),
      operations_(operations),
      trace_id_(trace::next_id(trace::Series::handler)) {}

const ByteBufAllocator& ChannelHandlerContext::allocator() const { return channel_.allocator(); }

Promise ChannelHandlerContext::new_promise() const { return Promise(executor_, &channel_); }

// Netty: findContextOutbound, findContextInbound and skipContext. The head implements every
// outbound operation and the tail every inbound one, so the search always ends.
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
            trace::emit(EventKind::handler_skipped, context->trace_id_, operation);
        }
        context = outbound ? context->previous_ : context->next_;
    }
    return *context;
}

// Netty: invokeHandler. False if the call has to pass this handler by.
bool ChannelHandlerContext::enter(Operation operation) const {
    const State state = state_;
    const bool is_called = state == State::added || (state == State::removed &&
                                                     !channel_.release().bypasses_removed_handlers);
    trace::emit(is_called ? EventKind::handler_entered : EventKind::handler_skipped, trace_id_,
                operation);
    return is_called;
}

}  // namespace highwater
