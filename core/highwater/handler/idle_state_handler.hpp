// A stop in step 2 of the journey that only watches, and speaks up when no journey has ended
// lately.

#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "highwater/channel/handler_context.hpp"
#include "highwater/loop/timer_queue.hpp"

namespace highwater {

enum class IdleState : std::uint8_t { reader_idle, writer_idle, all_idle };

/// The user event that an IdleStateHandler fires, and again after each further idle time.
struct IdleStateEvent {
    IdleState state = IdleState::all_idle;
    bool first = true;  ///< The first of its state since the channel was last busy.

    bool operator==(const IdleStateEvent&) const = default;
};

struct IdleOptions {
    // Zero or less turns one off. Otherwise it is at least a millisecond.
    Nanoseconds reader_idle_time{0};
    Nanoseconds writer_idle_time{0};
    Nanoseconds all_idle_time{0};
    /// Whether any movement in the outbound buffer holds an event back. As in Netty, it never holds
    /// back the first. On an executor of its own, the handler sees only the pending count move.
    bool observe_output = false;
};

/// Netty: IdleStateHandler. Fires an IdleStateEvent when nothing was read, or no write completed,
/// for some time. It closes nothing. One handler serves one channel.
///
/// A write counts when it is done, not when it is made. So a channel that is sending a large
/// message to a slow peer looks idle, and a heartbeat only joins the backlog.
class IdleStateHandler final : public ChannelHandler {
public:
    explicit IdleStateHandler(const IdleOptions& options);

    void handler_added(ChannelHandlerContext& context) override;
    void handler_removed(ChannelHandlerContext& context) override;
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override;
    void channel_active(ChannelHandlerContext& context) override;
    void channel_inactive(ChannelHandlerContext& context) override;
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override;
    void channel_read_complete(ChannelHandlerContext& context) override;

private:
    enum class Phase : std::uint8_t { waiting, watching, stopped };

    /// Netty has a class of task for each state.
    struct Watch {
        IdleState state;
        Nanoseconds limit;
        Timer timer{};
        std::atomic<bool> is_first{true};

        [[nodiscard]] bool is_on() const { return limit > Nanoseconds::zero(); }
    };

    /// The outbound buffer, as last seen.
    struct Output {
        const Message* current = nullptr;  // Only compared.
        ByteCount pending = 0;
        ByteCount progress = 0;
    };

    void start(ChannelHandlerContext& context);
    void stop(ChannelHandlerContext& context);
    void look_again_in(Nanoseconds delay, ChannelHandlerContext& context, Watch& watch);
    void look(ChannelHandlerContext& context, Watch& watch);
    [[nodiscard]] Nanoseconds idle_time(IdleState state, Nanoseconds now) const;
    [[nodiscard]] bool output_excuses(const Channel& channel, bool is_first);
    [[nodiscard]] static Output output_of(const Channel& channel);

    Watch reader_;
    Watch writer_;
    Watch all_;
    const bool observe_output_;
    Phase phase_ = Phase::waiting;
    bool reading_ = false;
    Nanoseconds last_read_{};
    std::atomic<Nanoseconds> last_write_{};  // A listener sets it, and two `is_first`, on the loop.
    std::optional<Nanoseconds> last_write_seen_;
    Output output_seen_;
};

}  // namespace highwater
