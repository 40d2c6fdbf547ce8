#include "highwater/handler/chunked_write_handler.hpp"

#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater {
namespace {

ChunkedInput* as_input(const Ref<Message>& message) {
    return dynamic_cast<ChunkedInput*>(message.get());
}

/// Passes the outcome of one chunk on to the promise of the whole input.
void report(const Promise& chunk, const ChunkedInput& input, const Promise& whole, bool is_last) {
    if (const Cause failure = chunk.cause()) {
        if (!whole.is_done()) {
            whole.try_failure(failure);
        }
        return;
    }
    whole.try_progress(input.progress(), input.length());
    if (is_last) {
        whole.try_progress(input.length(), input.length());
        whole.try_success();
    }
}

}  // namespace

void ChunkedWriteHandler::handler_added(ChannelHandlerContext& context) { context_ = &context; }

// Netty forgets its queue here, and those promises never complete.
void ChunkedWriteHandler::handler_removed(ChannelHandlerContext& /*context*/) {
    context_ = nullptr;
    discard(make_error(ErrorKind::closed, "the ChunkedWriteHandler was removed"));
}

void ChunkedWriteHandler::resume_transfer() {
    ChannelHandlerContext* context = context_;
    if (context == nullptr) {
        return;
    }
    if (context->executor().in_event_loop()) {
        drain(*context);
    } else {
        context->channel().post(context->executor(), "resume",
                                [this, context] { drain(*context); });
    }
}

void ChunkedWriteHandler::write(ChannelHandlerContext& context, Ref<Message> message,
                                const Promise& promise) {
    const bool may_pass = !context.channel().release().chunked_handler_queues_all;
    if (may_pass && queue_.empty() && as_input(message) == nullptr) {
        context.write(std::move(message), promise);
    } else {
        queue_.push_back({std::move(message), promise});
    }
}

void ChunkedWriteHandler::flush(ChannelHandlerContext& context) { drain(context); }

void ChunkedWriteHandler::channel_inactive(ChannelHandlerContext& context) {
    drain(context);
    context.fire_channel_inactive();
}

void ChunkedWriteHandler::channel_writability_changed(ChannelHandlerContext& context) {
    if (context.channel().is_writable()) {
        drain(context);
    }
    context.fire_channel_writability_changed();
}

// Netty: ChunkedWriteHandler.doFlush. Any write in it can fire an event that leads here again.
void ChunkedWriteHandler::drain(ChannelHandlerContext& context) {
    const trace::Frame frame("ChunkedWriteHandler::drain");
    const Channel& channel = context.channel();
    // What passed the queue by is in the outbound buffer, and only a flush will fail it.
    bool needs_flush = channel.is_active() || !channel.release().chunked_handler_queues_all;
    while (channel.is_active() && channel.is_writable() && !queue_.empty()) {
        if (queue_.front().promise.is_done()) {
            dequeue();  // It was cancelled, or an earlier chunk has failed.
        } else if (ChunkedInput* input = as_input(queue_.front().message)) {
            if (!write_chunk(context, Ref(*input))) {
                break;
            }
            needs_flush = false;
        } else {
            PendingWrite plain = dequeue();
            context.write(std::move(plain.message), plain.promise);
            needs_flush = true;
        }
    }
    if (!channel.is_active()) {
        discard(make_error(ErrorKind::closed, "the channel is closed"));
    }
    if (needs_flush) {
        context.flush();
    }
}

bool ChunkedWriteHandler::write_chunk(ChannelHandlerContext& context,
                                      const Ref<ChunkedInput>& input) {
    const Promise whole = queue_.front().promise;
    Ref<Message> chunk;
    bool is_last = false;
    try {
        chunk = input->read_chunk(context.allocator());
        is_last = input->is_end_of_input();
    } catch (...) {
        dequeue();
        whole.try_failure(std::current_exception());
        return false;
    }
    if (!chunk && !is_last) {
        return false;
    }
    if (!chunk) {
        chunk = ByteBufAllocator::empty_buffer();
    }
    // Before the write, not after as in 4.1.48: if the chunk crosses the high mark and drains at
    // once, drain() runs inside that write, and would end the same input a second time.
    if (is_last) {
        dequeue();
    }

    const Promise written = context.write_and_flush(std::move(chunk));
    const bool must_resume = !is_last && !context.channel().is_writable();
    written.add_listener([this, channel = Ref(context.channel()), input, whole, is_last,
                          must_resume](const Promise& done) {
        report(done, *input, whole, is_last);
        if (must_resume && done.is_success() && channel->is_writable()) {
            resume_transfer();
        }
    });
    return true;
}

void ChunkedWriteHandler::discard(const Cause& cause) {
    while (!queue_.empty()) {
        auto [message, promise] = dequeue();
        const ChunkedInput* input = as_input(message);
        const bool has_nothing_to_send = input != nullptr && input->is_end_of_input();
        message.reset();
        if (has_nothing_to_send) {
            promise.try_success();
        } else {
            promise.try_failure(cause);
        }
    }
}

ChunkedWriteHandler::PendingWrite ChunkedWriteHandler::dequeue() {
    PendingWrite first = std::move(queue_.front());
    queue_.pop_front();
    return first;
}

}  // namespace highwater
