#pragma once

#include <atomic>
#include <cstddef>
#include <deque>

#include "highwater/channel/handler_context.hpp"
#include "highwater/handler/chunked_input.hpp"

namespace highwater {

/// Netty: ChunkedWriteHandler. Sends a ChunkedInput a chunk at a time, only while the channel is
/// writable, so that a stream of any length needs no more memory than the high mark.
///
/// Other messages wait in its queue too, to keep their order. That queue does *not* count towards
/// the water marks. One handler serves one channel.
class ChunkedWriteHandler final : public ChannelHandler {
public:
    /// An input that had no chunk to give has one now. From any thread, while the channel lives.
    void resume_transfer();

    /// The writes in its queue. REQUIRES: called on the handler's executor.
    [[nodiscard]] std::size_t queued_writes() const { return queue_.size(); }

    void handler_added(ChannelHandlerContext& context) override;
    void handler_removed(ChannelHandlerContext& context) override;
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override;
    void flush(ChannelHandlerContext& context) override;
    void channel_inactive(ChannelHandlerContext& context) override;
    void channel_writability_changed(ChannelHandlerContext& context) override;

private:
    struct PendingWrite {
        Ref<Message> message;
        Promise promise;
    };

    void drain(ChannelHandlerContext& context);
    /// False if the input, which is first in the queue, gave nothing to write.
    [[nodiscard]] bool write_chunk(ChannelHandlerContext& context, const Ref<ChunkedInput>& input);
    void discard(const Cause& cause);
    PendingWrite dequeue();

    std::deque<PendingWrite> queue_;
    std::atomic<ChannelHandlerContext*> context_{nullptr};
};

}  // namespace highwater
