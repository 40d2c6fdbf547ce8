#include "highwater/channel/pipeline.hpp"

#include <algorithm>
#include <stdexcept>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/pipeline_ends.hpp"
#include "highwater/loop/executor_group.hpp"

namespace highwater {

using trace::EventKind;

ChannelPipeline::ChannelPipeline(Channel& channel) : channel_(channel) {
    head_ = &new_context(channel.loop(), "head", std::make_shared<HeadHandler>(channel.transport()),
                         outbound_operations);
    tail_ =
        &new_context(channel.loop(), "tail", std::make_shared<TailHandler>(), inbound_operations);
    link_after(nullptr, *head_);
    link_after(head_, *tail_);
    head_->state_ = tail_->state_ = ChannelHandlerContext::State::added;
}

ChannelHandlerContext& ChannelPipeline::add(End end, std::string name,
                                            std::shared_ptr<ChannelHandler> handler,
                                            OperationMask operations, EventExecutorGroup* group) {
    const trace::Frame frame("ChannelPipeline::add", channel_.trace_about());
    std::unique_lock lock(mutex_);
    if (!handler || find(name) != nullptr) {
        throw std::invalid_argument("the handler \"" + name + "\" is null, or its name is taken");
    }
    ChannelHandlerContext& context =
        new_context(executor_from(group), std::move(name), std::move(handler), operations);
    link_after(end == End::head ? head_ : tail_->previous_.load(), context);
    lock.unlock();

    // Until its executor has told it so, a handler does not know that it is in use: calls pass by.
    if (context.executor_.in_event_loop()) {
        call_handler_added(context);
    } else {
        channel_.post(context.executor_, "add handler",
                      [this, &context] { call_handler_added(context); });
    }
    return context;
}

bool ChannelPipeline::remove(std::string_view name) {
    const trace::Frame frame("ChannelPipeline::remove", channel_.trace_about());
    std::unique_lock lock(mutex_);
    ChannelHandlerContext* context = find(name);
    lock.unlock();
    if (context == nullptr || !unlink(*context)) {
        return false;
    }
    if (context->executor_.in_event_loop()) {
        call_handler_removed(*context);
    } else {
        channel_.post(context->executor_, "remove handler",
                      [this, context] { call_handler_removed(*context); });
    }
    return true;
}

void ChannelPipeline::remove_all() { remove_all_up_from(head_->next_); }

// The way up removes nothing. It only queues behind whatever each executor still has to deliver.
void ChannelPipeline::remove_all_up_from(ChannelHandlerContext* context) {
    for (; context != tail_; context = context->next_) {
        if (!context->executor_.in_event_loop() &&
            channel_.post(context->executor_, "remove handlers",
                          [this, context] { remove_all_up_from(context); })) {
            return;
        }
    }
    remove_all_down_from(tail_->previous_);
}

void ChannelPipeline::remove_all_down_from(ChannelHandlerContext* context) {
    for (; context != head_; context = context->previous_) {
        if (!context->executor_.in_event_loop() &&
            channel_.post(context->executor_, "remove handlers",
                          [this, context] { remove_all_down_from(context); })) {
            return;
        }
        if (unlink(*context)) {
            call_handler_removed(*context);
        }
    }
}

void ChannelPipeline::abandon() {
    for (const auto& context : contexts_) {
        context->handler_.reset();
    }
}

ChannelHandlerContext& ChannelPipeline::new_context(EventExecutor& executor, std::string name,
                                                    std::shared_ptr<ChannelHandler> handler,
                                                    OperationMask operations) {
    std::unique_ptr<ChannelHandlerContext> context(new ChannelHandlerContext(
        channel_, executor, std::move(name), std::move(handler), operations));
    return *contexts_.emplace_back(std::move(context));
}

// One member serves all of a channel's handlers from a group, so they need no locks between them.
EventExecutor& ChannelPipeline::executor_from(EventExecutorGroup* group) {
    if (group == nullptr) {
        return channel_.loop();
    }
    const auto chosen = std::ranges::find_if(
        chosen_executors_, [group](const auto& choice) { return choice.first == group; });
    return chosen != chosen_executors_.end()
               ? *chosen->second
               : *chosen_executors_.emplace_back(group, &group->next()).second;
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

void ChannelPipeline::link_after(ChannelHandlerContext* previous, ChannelHandlerContext& context) {
    ChannelHandlerContext* next = previous != nullptr ? previous->next_.load() : nullptr;
    context.previous_ = previous;
    context.next_ = next;
    if (previous != nullptr) {
        previous->next_ = &context;
    }
    if (next != nullptr) {
        next->previous_ = &context;
    }
    trace::emit(EventKind::handler_added, context.trace_id_, {context.name_},
                previous != nullptr ? previous->trace_id_ : 0, {context.executor_.name()});
}

// False if another thread was quicker.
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

void ChannelPipeline::call_handler_added(ChannelHandlerContext& context) {
    auto expected = ChannelHandlerContext::State::being_added;
    if (!context.state_.compare_exchange_strong(expected, ChannelHandlerContext::State::added)) {
        return;
    }
    try {
        context.handler_->handler_added(context);
    } catch (...) {
        if (unlink(context)) {
            call_handler_removed(context);
        }
        head_->fire_exception_caught(std::current_exception());
    }
}

void ChannelPipeline::call_handler_removed(ChannelHandlerContext& context) {
    try {
        if (context.state_ == ChannelHandlerContext::State::added) {
            context.handler_->handler_removed(context);
        }
    } catch (...) {
        head_->fire_exception_caught(std::current_exception());
    }
    context.state_ = ChannelHandlerContext::State::removed;
}

}  // namespace highwater
