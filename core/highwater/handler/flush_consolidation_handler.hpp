// A stop in step 6 of the journey: writes pass, and their flush may wait here.

#pragma once

#include <cstdint>

#include "highwater/channel/handler_context.hpp"

namespace highwater {

/// Netty: FlushConsolidationHandler. Every flush is a system call, so this holds flushes back and
/// passes on one for many. Writes go through as they are. Add it first, next to the head.
///
/// By default it merges only the flushes that are made while the channel is reading. With
/// `outside_reads` it merges the others too, until the loop has run the tasks already queued.
class FlushConsolidationHandler final : public ChannelHandler {
public:
    /// Every `threshold`th flush goes through in any case. It must be at least 1.
    explicit FlushConsolidationHandler(int threshold = 256, bool outside_reads = false);

    void flush(ChannelHandlerContext& context) override;
    void close(ChannelHandlerContext& context, const Promise& promise) override;
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override;
    void channel_read_complete(ChannelHandlerContext& context) override;
    void channel_writability_changed(ChannelHandlerContext& context) override;
    void exception_caught(ChannelHandlerContext& context, const Cause& cause) override;
    void handler_removed(ChannelHandlerContext& context) override;

private:
    void schedule_flush(ChannelHandlerContext& context);
    void end_read(ChannelHandlerContext& context);
    void flush_if_held(ChannelHandlerContext& context);
    void flush_now(ChannelHandlerContext& context);

    const int threshold_;
    const bool outside_reads_;
    int held_flushes_ = 0;
    bool reading_ = false;
    // A queued task cannot be taken back. It learns from these whether it is still wanted.
    std::uint64_t tasks_posted_ = 0;
    std::uint64_t wanted_task_ = 0;
};

}  // namespace highwater
