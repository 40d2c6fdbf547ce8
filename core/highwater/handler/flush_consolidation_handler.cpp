// Which flushes go on to step 6 of the journey, and when. All of it is on the handler's executor.
// Whatever could strand a held flush lets it go first: a close, an error, a removal.

#include "highwater/handler/flush_consolidation_handler.hpp"

#include <stdexcept>
#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater {

FlushConsolidationHandler::FlushConsolidationHandler(int threshold, bool outside_reads)
    : threshold_(threshold), outside_reads_(outside_reads) {
    if (threshold < 1) {
        throw std::invalid_argument("the flush threshold must be at least 1");
    }
}

// Netty: FlushConsolidationHandler.flush. During a read, more replies are likely to follow at once.
void FlushConsolidationHandler::flush(ChannelHandlerContext& context) {
    const bool may_hold = reading_ || outside_reads_;
    if (!may_hold || ++held_flushes_ == threshold_) {
        flush_now(context);
    } else if (!reading_) {
        schedule_flush(context);  // While reading, the end of the read will flush.
    }
}

void FlushConsolidationHandler::close(ChannelHandlerContext& context, const Promise& promise) {
    end_read(context);
    context.close(promise);
}

void FlushConsolidationHandler::channel_read(ChannelHandlerContext& context, Ref<Message> message) {
    reading_ = true;
    context.fire_channel_read(std::move(message));
}

void FlushConsolidationHandler::channel_read_complete(ChannelHandlerContext& context) {
    end_read(context);
    context.fire_channel_read_complete();
}

void FlushConsolidationHandler::channel_writability_changed(ChannelHandlerContext& context) {
    // The writer is about to stop and wait, and unflushed entries would never drain.
    if (!context.channel().is_writable()) {
        flush_if_held(context);
    }
    context.fire_channel_writability_changed();
}

void FlushConsolidationHandler::exception_caught(ChannelHandlerContext& context,
                                                 const Cause& cause) {
    end_read(context);
    context.fire_exception_caught(cause);
}

void FlushConsolidationHandler::handler_removed(ChannelHandlerContext& context) {
    flush_if_held(context);
}

// Netty: FlushConsolidationHandler.scheduleFlush. The task goes behind the writes that are queued
// already, and so flushes them all. Netty cancels an unwanted one through its future.
void FlushConsolidationHandler::schedule_flush(ChannelHandlerContext& context) {
    if (wanted_task_ != 0) {
        return;
    }
    wanted_task_ = ++tasks_posted_;
    context.channel().post(context.executor(), "merged flush",
                           [this, &context, task = wanted_task_] {
                               if (task == wanted_task_ && !reading_) {
                                   flush_if_held(context);
                               }
                           });
}

void FlushConsolidationHandler::end_read(ChannelHandlerContext& context) {
    reading_ = false;
    flush_if_held(context);
}

void FlushConsolidationHandler::flush_if_held(ChannelHandlerContext& context) {
    if (held_flushes_ > 0) {
        flush_now(context);
    }
}

void FlushConsolidationHandler::flush_now(ChannelHandlerContext& context) {
    wanted_task_ = 0;
    held_flushes_ = 0;
    context.flush();
}

}  // namespace highwater
