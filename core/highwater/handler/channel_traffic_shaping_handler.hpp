// A stop in step 2 of the journey, where a write waits for as long as a rate limit demands.

#pragma once

#include <chrono>
#include <deque>

#include "highwater/channel/handler_context.hpp"
#include "highwater/handler/traffic_counter.hpp"
#include "highwater/loop/timer_queue.hpp"

namespace highwater {

struct TrafficOptions {
    /// Bytes a second. Zero means no limit.
    ByteCount write_limit = 0;
    /// How often the count starts afresh, rounded down to 10 ms. Zero means never.
    std::chrono::milliseconds check_interval{1000};
    /// The longest that one large write is made to wait.
    std::chrono::milliseconds max_time_wait{15'000};
    /// A longer wait, or more bytes in the queue, makes the channel unwritable.
    std::chrono::milliseconds max_write_delay{4000};
    ByteCount max_write_size = ByteCount{4} * 1024 * 1024;
};

/// Netty: ChannelTrafficShapingHandler, for writes alone. It delays whole messages, and splits
/// none. Put it nearer the head than the encoders, since an object has no size and counts for
/// nothing.
///
/// Its queue has no bound, and does *not* count towards the water marks. Instead it sets user bit 1
/// of the unwritable word, and clears that only when the queue is empty. One handler serves one
/// channel, and only its executor may call it.
class ChannelTrafficShapingHandler final : public ChannelHandler {
public:
    /// Throws std::invalid_argument for a negative value, or a wait or delay of zero.
    explicit ChannelTrafficShapingHandler(const TrafficOptions& options);

    /// The bytes that it holds back.
    [[nodiscard]] ByteCount queue_size() const { return queue_size_; }
    /// It applies to later writes. Those in the queue keep their times.
    void set_write_limit(ByteCount bytes_per_second);

    void handler_added(ChannelHandlerContext& context) override;
    void handler_removed(ChannelHandlerContext& context) override;
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override;
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override;

private:
    using Milliseconds = std::chrono::milliseconds;

    static constexpr int writability_index = 1;

    struct DelayedWrite {
        Milliseconds due;
        ByteCount size = 0;
        Ref<Message> message;
        Promise promise;
        Holdings::Share share;
    };

    void start_interval_at(Nanoseconds time, ChannelHandlerContext& context);
    void send_all_due(ChannelHandlerContext& context, Milliseconds time);
    void send_oldest(ChannelHandlerContext& context);
    [[nodiscard]] DelayedWrite take_oldest(ChannelHandlerContext& context);

    TrafficOptions options_;
    TrafficCounter counter_;
    EventExecutor* executor_ = nullptr;  // Null unless it is in a pipeline.
    Timer next_interval_;
    std::deque<DelayedWrite> queue_;
    ByteCount queue_size_ = 0;
};

}  // namespace highwater
