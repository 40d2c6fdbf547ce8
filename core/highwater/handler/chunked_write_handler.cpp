// A stream waits here in step 2 of its journey, and each of its chunks goes on as a write of its
// own. All of it is on the handler's executor, unless a function says otherwise.

#include "highwater/handler/chunked_write_handler.hpp"

#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater {

void ChunkedWriteHandler::handler_added(ChannelHandlerContext& context) {
    context_ = context.channel().has_ended() ? nullptr : &context;
}

// Netty forgets its queue here, and those promises never complete.
void ChunkedWriteHandler::handler_removed(ChannelHandlerContext& context) {
    context_ = nullptr;
    discard(context, make_error(ErrorKind::closed, "the ChunkedWriteHandler was removed"));
}

// Netty: ChunkedWriteHandler.resumeTransfer. On any thread: the one that has the data, as a rule.
// That thread holds no lease, so the task keeps the handler itself.
void ChunkedWriteHandler::resume_transfer() {
    ChannelHandlerContext* context = context_;
    if (context == nullptr) {
        return;
    }
    if (context->executor().in_event_loop()) {
        drain(*context);
    } else {
        context->channel().post(
            context->executor(), "resume",
            [this, kept = weak_from_this().lock(), context] { drain(*context); });
    }
}

// Netty: ChunkedWriteHandler.write. Nothing is read until the flush. Once the handler is removed,
// or if it came after the channel's end, nobody would empty the queue, so the port holds nothing.
void ChunkedWriteHandler::write(ChannelHandlerContext& context, Ref<Message> message,
                                const Promise& promise) {
    const Channel& channel = context.channel();
    const bool is_plain = dynamic_cast<ChunkedInput*>(&*message) == nullptr;
    const bool may_pass =
        is_plain && queue_.empty() && !channel.release().chunked_handler_queues_all;
    if (may_pass || context_ == nullptr) {
        context.write(std::move(message), promise);
    } else {
        const Holdings::Share share = context.holdings().add(*message);
        queue_.push_back(
            std::make_shared<PendingWrite>(PendingWrite{std::move(message), promise, share}));
    }
}

void ChunkedWriteHandler::flush(ChannelHandlerContext& context) { drain(context); }

void ChunkedWriteHandler::channel_inactive(ChannelHandlerContext& context) {
    drain(context);
    context.fire_channel_inactive();
}

// This is the back-pressure: the stream stopped at the high mark, and goes on at the low one.
void ChunkedWriteHandler::channel_writability_changed(ChannelHandlerContext& context) {
    if (context.channel().is_writable()) {
        drain(context);
    }
    context.fire_channel_writability_changed();
}

// Netty: ChunkedWriteHandler.doFlush. Any write in it can fire an event that leads here again.
void ChunkedWriteHandler::drain(ChannelHandlerContext& context) {
    const Channel& channel = context.channel();
    const trace::Frame frame("ChunkedWriteHandler::drain", {.channel = channel.trace_id()});
    // What passed the queue by is in the outbound buffer, and only a flush will fail it.
    bool needs_flush = channel.is_active() || !channel.release().chunked_handler_queues_all;
    while (channel.is_active() && channel.is_writable() && !queue_.empty()) {
        const SharedWrite first = queue_.front();
        if (!first->message || first->promise.is_done()) {
            dequeue(context)->message.reset();  // An earlier chunk has failed, or it was cancelled.
        } else if (first->input() != nullptr) {
            if (!write_chunk(context, first)) {
                break;
            }
            needs_flush = false;
        } else {
            dequeue(context);
            context.write(std::move(first->message), first->promise);
            needs_flush = true;
        }
    }
    if (!channel.is_active()) {
        discard(context, make_error(ErrorKind::closed, "the channel is closed"));
    }
    if (needs_flush) {
        context.flush();
    }
}

bool ChunkedWriteHandler::write_chunk(ChannelHandlerContext& context, const SharedWrite& write) {
    Ref<Message> chunk;
    bool is_last = false;
    try {
        const Ref<ChunkedInput> input(*write->input());
        chunk = input->read_chunk(context.allocator());
        is_last = input->is_end_of_input();
    } catch (...) {
        if (std::erase(queue_, write) > 0) {
            context.holdings().remove(write->share);
        }
        write->fail(std::current_exception());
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
    if (is_last && !queue_.empty() && queue_.front() == write) {
        dequeue(context);
    }

    const Promise written = context.write_and_flush(std::move(chunk));
    const bool must_resume = !is_last && !context.channel().is_writable();
    const auto when_done = [this, channel = Ref(context.channel()), write, is_last,
                            must_resume](const Promise& done) {
        chunk_is_done(*write, done, is_last);
        if (must_resume && done.is_success() && channel->is_writable()) {
            resume_transfer();
        }
    };
    // A listener may be put off to a task, and the next chunk must not follow one that has failed.
    if (written.is_done()) {
        when_done(written);
    } else {
        written.add_listener(when_done);
    }
    return true;
}

// Netty: handleFuture and handleEndOfInputFuture. One chunk's outcome, told to the whole stream.
void ChunkedWriteHandler::chunk_is_done(PendingWrite& write, const Promise& chunk, bool is_last) {
    if (const Cause failure = chunk.cause()) {
        write.fail(failure);
    } else if (const ChunkedInput* input = write.input()) {
        write.promise.try_progress(input->progress(), input->length());
        if (is_last) {
            write.succeed();
        }
    }
}

// Netty: ChunkedWriteHandler.discard. An input that has nothing more to give counts as sent.
void ChunkedWriteHandler::discard(ChannelHandlerContext& context, const Cause& cause) {
    while (!queue_.empty()) {
        const SharedWrite write = dequeue(context);
        try {
            const ChunkedInput* input = write->input();
            input != nullptr && input->is_end_of_input() ? write->succeed() : write->fail(cause);
        } catch (...) {
            write->fail(std::current_exception());
        }
    }
}

ChunkedWriteHandler::SharedWrite ChunkedWriteHandler::dequeue(ChannelHandlerContext& context) {
    SharedWrite first = std::move(queue_.front());
    queue_.pop_front();
    context.holdings().remove(first->share);
    return first;
}

ChunkedInput* ChunkedWriteHandler::PendingWrite::input() const {
    return dynamic_cast<ChunkedInput*>(message.get());
}

// Both let go first, so a listener finds the input closed, and may open its file again.
void ChunkedWriteHandler::PendingWrite::succeed() {
    if (const ChunkedInput* ended = input()) {
        const ByteCount length = ended->length();
        message.reset();
        promise.try_progress(length, length);
        promise.try_success();
    }
}

// A void promise is never done, so it reports each chunk that fails.
void ChunkedWriteHandler::PendingWrite::fail(const Cause& cause) {
    message.reset();
    promise.try_failure(cause);
}

}  // namespace highwater
