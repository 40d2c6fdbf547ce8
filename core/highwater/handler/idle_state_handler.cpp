// Writes pass through in step 2 of their journey, and report back in step 8. They only note the
// time: the timers do the rest. All but that is on the handler's executor.

#include "highwater/handler/idle_state_handler.hpp"

#include <algorithm>
#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/handler/time_limit.hpp"

namespace highwater {

IdleStateHandler::IdleStateHandler(const IdleOptions& options)
    : reader_{IdleState::reader_idle, as_time_limit(options.reader_idle_time)},
      writer_{IdleState::writer_idle, as_time_limit(options.writer_idle_time)},
      all_{IdleState::all_idle, as_time_limit(options.all_idle_time)},
      observe_output_(options.observe_output) {}

// One that is added late has missed channel_active.
void IdleStateHandler::handler_added(ChannelHandlerContext& context) {
    if (context.channel().is_active()) {
        start(context);
    }
}

void IdleStateHandler::handler_removed(ChannelHandlerContext& context) { stop(context); }

void IdleStateHandler::channel_active(ChannelHandlerContext& context) {
    start(context);
    context.fire_channel_active();
}

void IdleStateHandler::channel_inactive(ChannelHandlerContext& context) {
    stop(context);
    context.fire_channel_inactive();
}

// Netty: IdleStateHandler.write. A write that fails counts too.
void IdleStateHandler::write(ChannelHandlerContext& context, Ref<Message> message,
                             const Promise& promise) {
    if (!writer_.is_on() && !all_.is_on()) {
        context.write(std::move(message), promise);
        return;
    }
    const Promise watched = promise.unvoid();
    context.write(std::move(message), watched);
    watched.add_listener([this, &context, channel = Ref(context.channel())](const Promise&) {
        last_write_ = context.executor().now();
        writer_.is_first = all_.is_first = true;
    });
}

void IdleStateHandler::channel_read(ChannelHandlerContext& context, Ref<Message> message) {
    reading_ = true;
    reader_.is_first = all_.is_first = true;
    context.fire_channel_read(std::move(message));
}

// The clock is read once for the round, not for each message.
void IdleStateHandler::channel_read_complete(ChannelHandlerContext& context) {
    if (std::exchange(reading_, false)) {
        last_read_ = context.executor().now();
    }
    context.fire_channel_read_complete();
}

// Netty: IdleStateHandler.initialize. It can be asked twice, and even after stop().
void IdleStateHandler::start(ChannelHandlerContext& context) {
    if (phase_ != Phase::waiting) {
        return;
    }
    phase_ = Phase::watching;
    output_seen_ = output_of(context.channel());
    last_read_ = last_write_ = context.executor().now();
    for (Watch* watch : {&reader_, &writer_, &all_}) {
        if (watch->is_on()) {
            look_again_in(watch->limit, context, *watch);
        }
    }
}

// Netty: IdleStateHandler.destroy. A timer that is in the task queue already learns from the phase.
void IdleStateHandler::stop(ChannelHandlerContext& context) {
    phase_ = Phase::stopped;
    for (const Watch* watch : {&reader_, &writer_, &all_}) {
        context.executor().cancel(watch->timer);
    }
}

void IdleStateHandler::look_again_in(Nanoseconds delay, ChannelHandlerContext& context,
                                     Watch& watch) {
    watch.timer = context.executor().schedule(
        delay, [this, &context, &watch, channel = Ref(context.channel())] {
            if (phase_ == Phase::watching && channel->is_open()) {
                look(context, watch);
            }
        });
}

// Netty: WriterIdleTimeoutTask.run and its two siblings. Moving a timer for each write would cost
// too much. So it fires when it was due, and sleeps again for whatever time is left.
void IdleStateHandler::look(ChannelHandlerContext& context, Watch& watch) {
    const Nanoseconds left = watch.limit - idle_time(watch.state, context.executor().now());
    if (left > Nanoseconds::zero()) {
        look_again_in(left, context, watch);
        return;
    }
    look_again_in(watch.limit, context, watch);
    const bool is_first = watch.is_first.exchange(false);
    if (watch.state == IdleState::reader_idle || !output_excuses(context.channel(), is_first)) {
        context.fire_user_event_triggered(IdleStateEvent{watch.state, is_first});
    }
}

Nanoseconds IdleStateHandler::idle_time(IdleState state, Nanoseconds now) const {
    if (state == IdleState::writer_idle) {
        return now - last_write_.load();
    }
    if (reading_) {
        return Nanoseconds::zero();
    }
    return now - (state == IdleState::reader_idle ? last_read_
                                                  : std::max(last_read_, last_write_.load()));
}

// Netty: IdleStateHandler.hasOutputChanged. A count that rises is movement too, so a writer that
// keeps adding to a stalled channel keeps it from ever looking idle again.
bool IdleStateHandler::output_excuses(const Channel& channel, bool is_first) {
    if (!observe_output_) {
        return false;
    }
    // As in Netty, it returns at the first change that it finds. Any other is still news next time.
    const Nanoseconds last_write = last_write_;
    if (std::exchange(last_write_seen_, last_write) != last_write && !is_first) {
        return true;
    }
    if (channel.outbound_buffer() == nullptr) {
        return false;
    }
    const Output output = output_of(channel);
    const Output before = output_seen_;
    output_seen_ = {output.current, output.pending, before.progress};
    if ((output.current != before.current || output.pending != before.pending) && !is_first) {
        return true;
    }
    output_seen_.progress = output.progress;
    return output.progress != before.progress && !is_first;
}

// Netty reads the list from any thread. In C++ that could follow a pointer to a recycled entry.
IdleStateHandler::Output IdleStateHandler::output_of(const Channel& channel) {
    const ChannelOutboundBuffer* buffer = channel.outbound_buffer();
    if (buffer == nullptr) {
        return {};
    }
    if (!channel.loop().in_event_loop()) {
        return {.pending = buffer->total_pending_write_bytes()};
    }
    return {buffer->current(), buffer->total_pending_write_bytes(), buffer->current_progress()};
}

}  // namespace highwater
