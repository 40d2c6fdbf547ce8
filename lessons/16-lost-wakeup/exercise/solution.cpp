#include "lessons/16-lost-wakeup/exercise/gate.hpp"

namespace highwater::lessons {

// The channel drains after the worker has found it unwritable and flushed, and before it waits.
std::vector<Cue> losing_schedule() {
    return {{"worker", "takes the lock"}, {"loop"}, {"peer"}, {"loop"}, {"worker"}};
}

namespace {

class SoundGate final : public Gate {
public:
    explicit SoundGate(sim::World& world) : mutex_(world), changed_(world) {}

    // A signal needs the lock, so it comes before is_writable() is called or once wait() has begun.
    bool wait_until_writable(Channel& channel) override {
        sim::Lock lock(mutex_);
        while (!channel.is_writable()) {
            if (!channel.is_active()) {
                return false;
            }
            channel.flush();
            changed_.wait(lock);
        }
        return true;
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable()) {
            signal();
        }
    }

    void channel_inactive(ChannelHandlerContext& /*context*/) override { signal(); }

private:
    void signal() {
        const sim::Lock lock(mutex_);
        changed_.notify_all();
    }

    sim::Mutex mutex_;
    sim::ConditionVariable changed_;
};

}  // namespace

std::shared_ptr<Gate> make_gate(sim::World& world) { return std::make_shared<SoundGate>(world); }

}  // namespace highwater::lessons
