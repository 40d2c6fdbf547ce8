// Beside the journey: handing out contexts, and taking them back.

#include "highwater/channel/context_store.hpp"

#include <utility>

namespace highwater {

ContextStore::ContextStore() = default;

ContextStore::~ContextStore() { drop_handlers(); }

ChannelHandlerContext& ContextStore::take(Channel& channel, EventExecutor& executor,
                                          std::string name, std::shared_ptr<ChannelHandler> handler,
                                          OperationMask operations) {
    const std::scoped_lock lock(mutex_);
    ChannelHandler& served = *handler;
    ChannelHandlerContext* rested = take_rested({typeid(served), operations, &executor});
    ChannelHandlerContext& context =
        rested != nullptr
            ? *rested
            : *contexts_.emplace_back(new ChannelHandlerContext(channel, executor, operations));

    const auto leased = std::make_shared<std::shared_ptr<ChannelHandler>>(std::move(handler));
    context.leased_ = leased;
    context.name_ = std::move(name);
    context.trace_id_ = trace::next_id(trace::Series::handler);
    context.holdings_ = Holdings(context.trace_id_);
    context.handler_ = &served;
    context.lease_ = HandlerLease(leased);
    context.state_ = ChannelHandlerContext::State::being_added;
    return context;
}

// One that is still leased goes to the back, so that it does not hold up the others.
ChannelHandlerContext* ContextStore::take_rested(const Kind& kind) {
    const auto found = released_.find(kind);
    if (found == released_.end() || found->second.size() <= resting) {
        return nullptr;
    }
    std::deque<ChannelHandlerContext*>& queue = found->second;
    ChannelHandlerContext* oldest = queue.front();
    queue.pop_front();
    if (oldest->leased_.expired()) {
        return oldest;
    }
    queue.push_back(oldest);
    return nullptr;
}

void ContextStore::release(ChannelHandlerContext& context) {
    context.state_ = ChannelHandlerContext::State::released;
    // Declared first, so it ends after the lock: a handler's destructor may use the pipeline.
    const HandlerLease last = std::exchange(context.lease_, {});
    const ChannelHandler& handler = *context.handler_;
    const std::scoped_lock lock(mutex_);
    released_[{typeid(handler), context.operations_, &context.executor_}].push_back(&context);
}

void ContextStore::drop_handlers() {
    for (const auto& context : contexts_) {
        if (const auto handler = context->leased_.lock()) {
            handler->reset();
        }
    }
}

}  // namespace highwater
