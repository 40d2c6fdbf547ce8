#include "highwater/handler/write_timeout_handler.hpp"

#include <algorithm>
#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater {

using namespace std::chrono_literals;

WriteTimeoutHandler::WriteTimeoutHandler(Nanoseconds timeout)
    : timeout_(timeout > 0ns ? std::max<Nanoseconds>(timeout, 1ms) : 0ns) {}

void WriteTimeoutHandler::write(ChannelHandlerContext& context, Ref<Message> message,
                                const Promise& promise) {
    if (timeout_ == 0ns) {
        context.write(std::move(message), promise);
        return;
    }
    const Promise watched = promise.unvoid();  // A void promise would never say that it is done.
    start_timer(context, watched);
    context.write(std::move(message), watched);
}

void WriteTimeoutHandler::handler_removed(ChannelHandlerContext& context) {
    for (const auto& [write, timer] : std::exchange(timers_, {})) {
        context.executor().cancel(timer);
    }
}

// The timer and the listener each hold the channel, which keeps this handler and its context.
void WriteTimeoutHandler::start_timer(ChannelHandlerContext& context, const Promise& promise) {
    const WriteNumber write = ++writes_;
    const Ref<Channel> channel(context.channel());
    timers_[write] =
        context.executor().schedule(timeout_, [this, &context, channel, write, promise] {
            // A timer that is already in the task queue cannot be cancelled.
            if (timers_.erase(write) != 0 && !promise.is_done()) {
                time_out(context);
            }
        });
    promise.add_listener([this, &context, channel, write](const Promise& /*done*/) {
        if (context.executor().in_event_loop()) {
            stop_timer(context, write);
        } else {
            channel->post(context.executor(), "stop timer",
                          [this, &context, write] { stop_timer(context, write); });
        }
    });
}

void WriteTimeoutHandler::stop_timer(ChannelHandlerContext& context, WriteNumber write) {
    if (const auto found = timers_.extract(write)) {
        context.executor().cancel(found.mapped());
    }
}

void WriteTimeoutHandler::time_out(ChannelHandlerContext& context) {
    if (!std::exchange(timed_out_, true)) {
        context.fire_exception_caught(make_error(ErrorKind::timeout, "a write has timed out"));
        context.close();
    }
}

}  // namespace highwater
