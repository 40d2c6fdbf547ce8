#pragma once

#include "highwater/sim/sync.hpp"

namespace highwater::races {

/// The handler that tells a waiting thread to look at the channel again.
class Signal : public ChannelHandler {
public:
    explicit Signal(sim::World& world) : mutex(world), changed(world) {}

    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable()) {
            notify();
        }
    }

    sim::Mutex mutex;
    sim::ConditionVariable changed;

protected:
    void notify() {
        const sim::Lock lock(mutex);
        changed.notify_all();
    }
};

/// A close fires no writability event, so it needs a signal of its own.
class SignalOnCloseToo final : public Signal {
public:
    using Signal::Signal;

    void channel_inactive(ChannelHandlerContext& /*context*/) override { notify(); }
};

}  // namespace highwater::races
