#pragma once

#include <optional>

#include "lessons/17-queues-that-count/exercise/login_gate.hpp"

namespace highwater::lessons {

/// A first try with a PendingWriteQueue. It never flushes, opens too early, and does nothing when
/// it is removed. It leaves out the login itself, so that the held writes are m1 and m2.
class HastyGate final : public ChannelHandler {
public:
    void handler_added(ChannelHandlerContext& context) override { held_.emplace(context); }

    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        if (is_open_) {
            context.write(std::move(message), promise);
        } else {
            held_->add(std::move(message), promise);
        }
    }

    void channel_read(ChannelHandlerContext& /*context*/, Ref<Message> /*welcome*/) override {
        is_open_ = true;
        held_->remove_and_write_all();
    }

private:
    std::optional<PendingWriteQueue> held_;
    bool is_open_ = false;
};

}  // namespace highwater::lessons
