// Building the road for step 2 of the journey, while writes may be travelling on it. The links
// change at once, on the caller's thread and under a lock. The handler is told afterwards, on its
// own executor.

#include "highwater/channel/pipeline.hpp"

#include <algorithm>
#include <stdexcept>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/handler_class.hpp"
#include "highwater/channel/pipeline_ends.hpp"
#include "highwater/loop/executor_group.hpp"

namespace highwater {

using trace::EventKind;

ChannelPipeline::ChannelPipeline(Channel& channel) : channel_(channel) {
    head_ =
        &contexts_.take(channel, channel.loop(), "head",
                        std::make_shared<HeadHandler>(channel.transport()), outbound_operations);
    tail_ = &contexts_.take(channel, channel.loop(), "tail", std::make_shared<TailHandler>(),
                            inbound_operations);
    link_between(nullptr, *head_, nullptr);
    link_between(head_, *tail_, nullptr);
    head_->state_ = tail_->state_ = ChannelHandlerContext::State::added;
}

// Netty: DefaultChannelPipeline.addLast and addFirst. Netty also refuses a handler that is in use
// elsewhere, unless it is @Sharable. The port has no such check.
ChannelHandlerContext& ChannelPipeline::add(End end, std::string name,
                                            std::shared_ptr<ChannelHandler> handler,
                                            OperationMask operations, EventExecutorGroup* group) {
    const trace::Frame frame("ChannelPipeline::add", channel_.trace_about());
    std::unique_lock lock(mutex_);
    check_newcomer(name, handler.get(), nullptr);
    ChannelHandlerContext& context = contexts_.take(channel_, executor_from(group), std::move(name),
                                                    std::move(handler), operations);
    HandlerLease lease = context.lease_;  // Another thread may remove it before it is told.
    ChannelHandlerContext* previous = end == End::head ? head_ : tail_->previous_.load();
    link_between(previous, context, previous->next_);
    lock.unlock();

    // Until its executor has told it so, a handler does not know that it is in use: calls pass by.
    if (context.executor_.in_event_loop()) {
        call_handler_added(context);
    } else {
        channel_.post(context.executor_, "add handler",
                      [this, &context, lease = std::move(lease)] { call_handler_added(context); });
    }
    return context;
}

// Netty: DefaultChannelPipeline.remove. Netty throws for an unknown name.
bool ChannelPipeline::remove(std::string_view name) {
    const trace::Frame frame("ChannelPipeline::remove", channel_.trace_about());
    std::unique_lock lock(mutex_);
    ChannelHandlerContext* context = find(name);
    lock.unlock();
    if (context == nullptr || !unlink(*context)) {
        return false;
    }
    if (context->executor_.in_event_loop()) {
        retire(*context);
    } else {
        channel_.post_or_run(context->executor_, "remove handler",
                             [this, context] { retire(*context); });
    }
    return true;
}

// Netty: DefaultChannelPipeline.replace. Both links of the old context lead to the new one, so what
// the old handler was holding back does not miss its successor, in either direction.
ChannelHandlerContext& ChannelPipeline::swap_in(std::string_view old_name, std::string new_name,
                                                std::shared_ptr<ChannelHandler> handler,
                                                OperationMask operations) {
    const trace::Frame frame("ChannelPipeline::swap_in", channel_.trace_about());
    std::unique_lock lock(mutex_);
    ChannelHandlerContext* old = find(old_name);
    if (old == nullptr) {
        throw std::invalid_argument("there is no handler called \"" + std::string(old_name) + '"');
    }
    check_newcomer(new_name, handler.get(), old);
    ChannelHandlerContext& context = contexts_.take(channel_, old->executor_, std::move(new_name),
                                                    std::move(handler), operations);
    // The new one is told first, as the old one may write to it on leaving.
    const auto tell_both = [this, &context, old, lease = context.lease_] {
        if (context.executor_.in_event_loop()) {
            call_handler_added(context);
        }
        retire(*old);
    };
    trace::emit(EventKind::handler_removed, old->trace_id_);
    link_between(old->previous_, context, old->next_);
    old->previous_ = old->next_ = &context;
    lock.unlock();

    if (context.executor_.in_event_loop()) {
        tell_both();
    } else {
        channel_.post_or_run(context.executor_, "replace handler", tell_both);
    }
    return context;
}

void ChannelPipeline::remove_all() { remove_all_up_from(head_->next_); }

// Netty: DefaultChannelPipeline.destroyUp. The way up removes nothing. It only queues behind
// whatever each executor still has to deliver.
void ChannelPipeline::remove_all_up_from(ChannelHandlerContext* context) {
    for (; context != tail_; context = context->next_) {
        if (!context->executor_.in_event_loop()) {
            channel_.post_or_run(context->executor_, "remove handlers",
                                 [this, context] { remove_all_up_from(context->next_); });
            return;
        }
    }
    remove_all_down_from(tail_->previous_);
}

// Netty: DefaultChannelPipeline.destroyDown. What a handler writes as it leaves still finds those
// nearer the head. These handlers stay in memory until the channel goes.
void ChannelPipeline::remove_all_down_from(ChannelHandlerContext* context) {
    const auto remove_one = [this](ChannelHandlerContext& leaving) {
        if (unlink(leaving)) {
            call_handler_removed(leaving);
        }
    };
    for (; context != head_; context = context->previous_) {
        if (!context->executor_.in_event_loop()) {
            channel_.post_or_run(context->executor_, "remove handlers", [=, this] {
                remove_one(*context);
                remove_all_down_from(context->previous_);
            });
            return;
        }
        remove_one(*context);
    }
}

void ChannelPipeline::check_newcomer(const std::string& name, const ChannelHandler* handler,
                                     const ChannelHandlerContext* replaced) const {
    const ChannelHandlerContext* namesake = find(name);
    if (handler == nullptr || (namesake != nullptr && namesake != replaced)) {
        throw std::invalid_argument("the handler \"" + name + "\" is null, or its name is taken");
    }
}

// Netty: DefaultChannelPipeline.childExecutor. One member serves all of a channel's handlers from a
// group, so they need no locks between them.
EventExecutor& ChannelPipeline::executor_from(EventExecutorGroup* group) {
    if (group == nullptr) {
        return channel_.loop();
    }
    const auto chosen = std::ranges::find(chosen_executors_, group, &ChosenExecutor::group);
    if (chosen != chosen_executors_.end()) {
        return *chosen->executor;
    }
    EventExecutor& executor = group->next();
    chosen_executors_.push_back(
        {group, &executor, executor.keep_alive(), channel_.loop().keep_alive()});
    return executor;
}

ChannelHandlerContext* ChannelPipeline::find(std::string_view name) const {
    for (ChannelHandlerContext* context = head_->next_; context != tail_;
         context = context->next_) {
        if (context->name_ == name) {
            return context;
        }
    }
    return nullptr;
}

// Its own links come first, so a call that finds it can always go on.
void ChannelPipeline::link_between(ChannelHandlerContext* previous, ChannelHandlerContext& context,
                                   ChannelHandlerContext* next) {
    context.previous_ = previous;
    context.next_ = next;
    if (previous != nullptr) {
        previous->next_ = &context;
    }
    if (next != nullptr) {
        next->previous_ = &context;
    }
    const trace::Frame frame(trace::enabled() ? class_frame_of(*context.handler_) : "");
    trace::emit(EventKind::handler_added, context.trace_id_, {context.name_},
                previous != nullptr ? previous->trace_id_.load() : 0, {context.executor_.name()});
}

// Netty: atomicRemoveFromHandlerList. False if another thread was quicker.
bool ChannelPipeline::unlink(ChannelHandlerContext& context) {
    const std::scoped_lock lock(mutex_);
    if (find(context.name_) != &context) {
        return false;
    }
    context.previous_.load()->next_ = context.next_.load();
    context.next_.load()->previous_ = context.previous_.load();
    trace::emit(EventKind::handler_removed, context.trace_id_);
    return true;
}

// Netty: callHandlerAdded0. On the handler's executor. One that cannot start is taken out again.
void ChannelPipeline::call_handler_added(ChannelHandlerContext& context) {
    auto expected = ChannelHandlerContext::State::being_added;
    if (!context.state_.compare_exchange_strong(expected, ChannelHandlerContext::State::added)) {
        return;
    }
    try {
        const HandlerLease::Scope leased(context.lease_);
        context.handler_->handler_added(context);
    } catch (...) {
        if (unlink(context)) {
            retire(context);
        }
        head_->fire_exception_caught(std::current_exception());
    }
}

// Netty: callHandlerRemoved0. On the handler's executor or, if that has ended, on the thread at
// hand. Netty then calls nobody, and the writes that the handler holds never complete.
void ChannelPipeline::call_handler_removed(ChannelHandlerContext& context) {
    if (context.state_ != ChannelHandlerContext::State::added) {
        context.state_ = ChannelHandlerContext::State::released;  // It never started.
        return;
    }
    try {
        const HandlerLease::Scope leased(context.lease_);
        context.handler_->handler_removed(context);
    } catch (...) {
        head_->fire_exception_caught(std::current_exception());
    }
    context.state_ = ChannelHandlerContext::State::removed;
}

// A handler often removes itself, and goes on running. And 4.0.29 still calls it for the writes in
// the queue. In both cases it is let go from a task.
void ChannelPipeline::retire(ChannelHandlerContext& context) {
    call_handler_removed(context);
    if (HandlerLease::is_in_use() || !channel_.release().bypasses_removed_handlers) {
        channel_.post(context.executor_, "free handler",
                      [this, &context] { contexts_.release(context); });
    } else {
        contexts_.release(context);
    }
}

}  // namespace highwater
