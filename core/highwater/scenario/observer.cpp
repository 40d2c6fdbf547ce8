#include "highwater/scenario/observer.hpp"

#include <fmt/core.h>

#include "highwater/handler/idle_state_handler.hpp"
#include "highwater/scenario/state_line.hpp"

namespace highwater::scenario {

void Observer::channel_writability_changed(ChannelHandlerContext& context) {
    const Channel& channel = context.channel();
    report_(channel_, fmt::format("writability writable={} pending={}",
                                  yes_no(channel.is_writable()), pending_text(channel)));
    react_({{.writable = channel.is_writable()}, channel_});
}

void Observer::channel_read(ChannelHandlerContext& /*context*/, Ref<Message> message) {
    received_ += total_bytes(*message);
    message.reset();
    while (!expected_.empty() && expected_.front() <= received_) {
        const ByteCount size = expected_.front();
        expected_.pop_front();
        received_ -= size;
        report_(channel_, fmt::format("read {}", size));
        react_({{.event = Trigger::Event::read}, channel_, size});
    }
}

void Observer::channel_read_complete(ChannelHandlerContext& /*context*/) {
    report_(channel_, "read-complete");
    react_({{.event = Trigger::Event::read_complete}, channel_});
}

void Observer::user_event_triggered(ChannelHandlerContext& /*context*/, const std::any& event) {
    if (const auto* idle = std::any_cast<IdleStateEvent>(&event)) {
        report_(channel_, fmt::format("idle first={}", yes_no(idle->first)));
        react_({{.event = Trigger::Event::idle}, channel_});
    }
}

void Observer::channel_inactive(ChannelHandlerContext& /*context*/) {
    report_(channel_, "inactive");
}

void Observer::exception_caught(ChannelHandlerContext& /*context*/, const Cause& cause) {
    report_(channel_, fmt::format("exception {}", name_of(kind_of(cause))));
}

}  // namespace highwater::scenario
