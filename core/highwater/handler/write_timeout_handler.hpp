// A stop in step 2 of the journey that puts a time limit on all the rest.

#pragma once

#include <cstdint>
#include <map>

#include "highwater/channel/handler_context.hpp"
#include "highwater/loop/timer_queue.hpp"

namespace highwater {

/// Netty: WriteTimeoutHandler. Closes the channel if the kernel has not taken a write in time.
///
/// The time runs from the write, not from the flush. ErrorKind::timeout goes to exception_caught;
/// the write's own promise fails through the close. One handler serves one channel.
class WriteTimeoutHandler final : public ChannelHandler {
public:
    /// Zero or less turns it off. Otherwise it is at least a millisecond.
    explicit WriteTimeoutHandler(Nanoseconds timeout);

    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override;
    void handler_removed(ChannelHandlerContext& context) override;

private:
    using WriteNumber = std::uint64_t;

    void start_timer(ChannelHandlerContext& context, const Promise& promise);
    void stop_timer(ChannelHandlerContext& context, WriteNumber write);
    void time_out(ChannelHandlerContext& context);

    const Nanoseconds timeout_;
    std::map<WriteNumber, Timer> timers_;
    WriteNumber writes_ = 0;
    bool timed_out_ = false;
};

}  // namespace highwater
