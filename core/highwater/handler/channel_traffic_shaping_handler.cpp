// A write waits here in step 2 of its journey, and a timer sends it on, with a flush of its own.
// All of it is on the handler's executor.

#include "highwater/handler/channel_traffic_shaping_handler.hpp"

#include <stdexcept>
#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/transport.hpp"

namespace highwater {
namespace {

TrafficOptions checked(TrafficOptions options) {
    if (options.write_limit < 0 || options.check_interval.count() < 0 ||
        options.max_write_size < 0) {
        throw std::invalid_argument("a traffic limit, size or interval must not be negative");
    }
    if (options.max_time_wait.count() <= 0 || options.max_write_delay.count() <= 0) {
        throw std::invalid_argument("the longest wait and delay must be more than zero");
    }
    options.check_interval = options.check_interval / 10 * 10;
    return options;
}

std::chrono::milliseconds time_on(const EventExecutor& executor) {
    return std::chrono::floor<std::chrono::milliseconds>(executor.now());
}

bool is_on_loop(const ChannelHandlerContext& context) {
    return &context.executor() == &context.channel().loop();
}

// Netty: AbstractTrafficShapingHandler.calculateSize. Netty says -1 where this says 0.
ByteCount shaped_size(Message& message, const Release& release) {
    if (const FileRegion* region = as_file(&message)) {
        return release.shapes_file_regions ? region->count() : 0;
    }
    return default_size_estimate(message, /*unknown_size=*/0);
}

}  // namespace

ChannelTrafficShapingHandler::ChannelTrafficShapingHandler(const TrafficOptions& options)
    : options_(checked(options)), counter_(options_.check_interval, options_.max_time_wait) {}

// Netty: AbstractTrafficShapingHandler.setWriteLimit. The count starts afresh, or the bytes so far
// would be judged by the new rate.
void ChannelTrafficShapingHandler::set_write_limit(ByteCount bytes_per_second) {
    options_.write_limit = checked({.write_limit = bytes_per_second}).write_limit;
    if (executor_ != nullptr) {
        counter_.start_interval(time_on(*executor_));
    }
}

void ChannelTrafficShapingHandler::handler_added(ChannelHandlerContext& context) {
    if (context.channel().has_ended()) {
        return;  // Nothing would ever stop its timer.
    }
    executor_ = &context.executor();
    counter_.start(time_on(*executor_));
    if (options_.check_interval > Milliseconds::zero()) {
        start_interval_at(executor_->now(), context);
    }
}

// Netty: ChannelTrafficShapingHandler.handlerRemoved. All that it holds goes on at once, unflushed.
// On a closed channel Netty only releases the buffers, and their promises never complete.
void ChannelTrafficShapingHandler::handler_removed(ChannelHandlerContext& context) {
    executor_ = nullptr;
    context.executor().cancel(next_interval_);
    const bool held_writes = !queue_.empty();
    while (!queue_.empty()) {
        if (context.channel().is_active()) {
            send_oldest(context);
        } else {
            take_oldest(context).promise.try_failure(
                make_error(ErrorKind::closed, "the channel is closed"));
        }
    }
    context.channel().set_user_defined_writability(writability_index, true);
    // Netty lifts its limit on reads too, without asking who turned auto-read off.
    if (!context.channel().transport().read_loop().is_auto_read()) {
        context.channel().set_auto_read(true);
    }
    // As in Netty, the timers that are left will flush. But on another executor they might outlive
    // the channel's loop, so there the flush comes now.
    if (held_writes && !is_on_loop(context)) {
        context.flush();
    }
}

// Netty: AbstractTrafficShapingHandler.write and submitWrite. Even a write that need not wait goes
// behind those that do. Flushes pass by, and find nothing of these to flush.
void ChannelTrafficShapingHandler::write(ChannelHandlerContext& context, Ref<Message> message,
                                         const Promise& promise) {
    Channel& channel = context.channel();
    const Milliseconds now = time_on(context.executor());
    const ByteCount size = shaped_size(*message, channel.release());
    const Milliseconds delay =
        size > 0 ? counter_.time_to_wait(size, options_.write_limit, now) : Milliseconds::zero();
    if (executor_ == nullptr || (delay == Milliseconds::zero() && queue_.empty())) {
        context.write(std::move(message), promise);
        return;
    }
    const Holdings::Share share = context.holdings().add(*message);
    queue_.push_back({now + delay, size, std::move(message), promise, share});
    queue_size_ += size;
    if (queue_size_ > options_.max_write_size || delay > options_.max_write_delay) {
        channel.set_user_defined_writability(writability_index, false);
    }
    executor_->schedule(delay, [this, &context, kept = Ref(channel), due = now + delay] {
        if (executor_ != nullptr || is_on_loop(context)) {
            send_all_due(context, due);
        }
    });
}

// Netty: AbstractTrafficShapingHandler.channelRead. The port delays no reads. But as an inbound
// handler, it makes every event wait its turn on this executor.
void ChannelTrafficShapingHandler::channel_read(ChannelHandlerContext& context,
                                                Ref<Message> message) {
    context.fire_channel_read(std::move(message));
}

// Netty: TrafficCounter.TrafficMonitoringTask. At a fixed rate, however late each one runs.
void ChannelTrafficShapingHandler::start_interval_at(Nanoseconds time,
                                                     ChannelHandlerContext& context) {
    next_interval_ = executor_->schedule_again(
        next_interval_, time - executor_->now(),
        [this, &context, kept = Ref(context.channel()), time] {
            if (executor_ != nullptr) {
                counter_.start_interval(time_on(*executor_));
                start_interval_at(time + options_.check_interval, context);
            }
        });
}

// Netty: ChannelTrafficShapingHandler.sendAllValid. It does not ask whether the socket keeps up.
void ChannelTrafficShapingHandler::send_all_due(ChannelHandlerContext& context, Milliseconds time) {
    const trace::Frame frame("ChannelTrafficShapingHandler::send_all_due",
                             context.channel().trace_about());
    while (!queue_.empty() && queue_.front().due <= time) {
        send_oldest(context);
    }
    if (queue_.empty()) {
        context.channel().set_user_defined_writability(writability_index, true);
    }
    context.flush();
}

// A promise that was completed while it waited makes the write throw, which must not strand the
// rest.
void ChannelTrafficShapingHandler::send_oldest(ChannelHandlerContext& context) {
    DelayedWrite oldest = take_oldest(context);
    if (!oldest.promise.is_done()) {
        context.write(std::move(oldest.message), oldest.promise);
    }
}

ChannelTrafficShapingHandler::DelayedWrite ChannelTrafficShapingHandler::take_oldest(
    ChannelHandlerContext& context) {
    DelayedWrite oldest = std::move(queue_.front());
    queue_.pop_front();
    queue_size_ -= oldest.size;
    context.holdings().remove(oldest.share);
    return oldest;
}

}  // namespace highwater
