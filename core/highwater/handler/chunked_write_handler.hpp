// A stop in step 2 of the journey, which turns one write into many, at the pace of the socket.

#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <memory>

#include "highwater/channel/handler_context.hpp"
#include "highwater/handler/chunked_input.hpp"

namespace highwater {

/// Netty: ChunkedWriteHandler. Sends a ChunkedInput a chunk at a time, only while the channel is
/// writable, so that a stream of any length needs no more memory than the high mark.
///
/// Other messages wait in its queue too, to keep their order. That queue does *not* count towards
/// the water marks. One handler serves one channel.
///
/// The handler lets go of an input before its promise completes, and reads no more of it once a
/// chunk has failed.
class ChunkedWriteHandler final : public ChannelHandler,
                                  public std::enable_shared_from_this<ChunkedWriteHandler> {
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
    /// Shared with the listeners of its chunks. `message` is null once it has ended, either way.
    struct PendingWrite {
        Ref<Message> message;
        Promise promise;
        Holdings::Share share;

        [[nodiscard]] ChunkedInput* input() const;
        void succeed();
        void fail(const Cause& cause);
    };
    using SharedWrite = std::shared_ptr<PendingWrite>;

    void drain(ChannelHandlerContext& context);
    /// False if the input, which is first in the queue, gave nothing to write.
    [[nodiscard]] bool write_chunk(ChannelHandlerContext& context, const SharedWrite& write);
    static void chunk_is_done(PendingWrite& write, const Promise& chunk, bool is_last);
    void discard(ChannelHandlerContext& context, const Cause& cause);
    SharedWrite dequeue(ChannelHandlerContext& context);

    std::deque<SharedWrite> queue_;
    std::atomic<ChannelHandlerContext*> context_{nullptr};
};

}  // namespace highwater
