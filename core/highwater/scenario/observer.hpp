#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/scenario/reporter.hpp"

namespace highwater::scenario {

/// Internal: an event that reactions may wait for.
struct Occasion {
    Trigger trigger{};
    int channel = 1;
    ByteCount bytes_read = 0;  ///< The size of `it`.
};

/// Internal: the application's handler, at the end of one channel's pipeline.
class Observer final : public ChannelHandler {
public:
    using React = std::function<void(const Occasion&)>;

    /// `report` must outlive it.
    Observer(int channel, const Reporter& report, React react)
        : channel_(channel), report_(report), react_(std::move(react)) {}

    /// The peer is sending a message of this size. A real decoder would learn that from a header.
    void expect_message(ByteCount size) { expected_.push_back(size); }

    void channel_writability_changed(ChannelHandlerContext& context) override;
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override;
    void channel_read_complete(ChannelHandlerContext& context) override;
    void user_event_triggered(ChannelHandlerContext& context, const std::any& event) override;
    void channel_inactive(ChannelHandlerContext& context) override;
    void exception_caught(ChannelHandlerContext& context, const Cause& cause) override;

private:
    int channel_;
    const Reporter& report_;
    React react_;
    std::deque<ByteCount> expected_;
    ByteCount received_ = 0;  // Of the messages in `expected_`.
};

}  // namespace highwater::scenario
