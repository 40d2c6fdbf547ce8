#include "lessons/16-lost-wakeup/exercise/gate.hpp"

namespace highwater::lessons {

// Part 1. You are the scheduler. Make the chapter's second attempt hang, though the peer reads:
//
//     while (!channel.is_writable()) {
//         channel.flush();
//         sim::Lock lock(mutex_);
//         changed_.wait(lock);
//     }
//
// The threads are "worker", "loop" and "peer". {"loop"} lets that thread run until it has to wait.
// {"worker", "begins to wait"} preempts it just before it does that. It can also be stopped before
// it "asks whether the channel is writable", "queues a task" or "takes the lock". After your last
// cue, all threads run on to the end.
std::vector<Cue> losing_schedule() {
    // TODO: this is the schedule that works.
    return {{"worker"}, {"loop"}, {"peer"}, {"loop"}, {"worker"}};
}

namespace {

// Part 2. This is the first attempt. Repair it, so that under every schedule:
//
//  1. wait_until_writable returns true only when it has found the channel writable.
//  2. It does return, if the peer reads or the channel is closed. After a close it returns false,
//     and only then.
//  3. It needs no timeout, no sleep and no spinning, and leaves the water marks as they are.
//
// You have:
//
//     sim::Lock lock(mutex_);    holds the lock to the closing brace. It is not re-entrant
//     changed_.wait(lock);       lets go of the lock and waits, in one step; then takes it again
//     changed_.notify_all();     wakes those who are waiting now
//     channel.is_active()        false once the channel is closed
//     void channel_inactive(ChannelHandlerContext& context) override    is called after a close
class WaitingGate final : public Gate {
public:
    explicit WaitingGate(sim::World& world) : mutex_(world), changed_(world) {}

    // TODO
    bool wait_until_writable(Channel& channel) override {
        while (!channel.is_writable()) {
            sim::Lock lock(mutex_);
            changed_.wait(lock);
        }
        return true;
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable()) {
            const sim::Lock lock(mutex_);
            changed_.notify_all();
        }
    }

private:
    sim::Mutex mutex_;
    sim::ConditionVariable changed_;
};

}  // namespace

std::shared_ptr<Gate> make_gate(sim::World& world) { return std::make_shared<WaitingGate>(world); }

}  // namespace highwater::lessons
