// A timer for each write, from step 2 of its journey to step 8. All of it is on the handler's
// executor.

#include "highwater/handler/write_timeout_handler.hpp"

#include <utility>

#include "highwater/handler/time_limit.hpp"
#include "highwater/handler/when_done.hpp"

namespace highwater {

using namespace std::chrono_literals;

WriteTimeoutHandler::WriteTimeoutHandler(Nanoseconds timeout) : timeout_(as_time_limit(timeout)) {}

// Netty: WriteTimeoutHandler.write. The timer starts first, as the write may be done on return.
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

// Netty: WriteTimeoutHandler.scheduleTimeout. The timer holds the channel, and so the context.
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
    run_when_done(context, promise, "stop timer",
                  [this, &context, write] { stop_timer(context, write); });
}

void WriteTimeoutHandler::stop_timer(ChannelHandlerContext& context, WriteNumber write) {
    if (const auto found = timers_.extract(write)) {
        context.executor().cancel(found.mapped());
    }
}

// Netty: WriteTimeoutHandler.writeTimedOut. A write cannot be taken out of a stream, so the whole
// channel has to go.
void WriteTimeoutHandler::time_out(ChannelHandlerContext& context) {
    if (!std::exchange(timed_out_, true)) {
        context.fire_exception_caught(make_error(ErrorKind::timeout, "a write has timed out"));
        context.close();
    }
}

}  // namespace highwater
