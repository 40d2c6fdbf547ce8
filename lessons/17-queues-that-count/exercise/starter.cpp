#include <optional>
#include <vector>

#include "lessons/17-queues-that-count/exercise/login_gate.hpp"

namespace highwater::lessons {
namespace {

// Logs in to the broker, and holds every other write back until the broker has accepted the login.
// It keeps the broker's answer to itself, closes the channel on a refusal, and passes on whatever
// the broker sends later. All of it runs on the event loop.
//
//  1. Until the login is accepted no write passes, and each held write counts towards pending.
//  2. Then the held writes go on, once each and in order, ahead of any write that is made later.
//  3. No write that was flushed is left waiting for another flush.
//  4. If the connection closes first, or the gate is removed, each held write fails and is
//     refunded.
//
// A write may come before channel_active.
//
// A PendingWriteQueue needs the handler's context, which the constructor does not have. So declare
// the field as std::optional<PendingWriteQueue> held_, which starts empty. Then you have:
//
//     held_.emplace(context)              as Java's held = new PendingWriteQueue(ctx)
//     held_->add(std::move(message), promise)
//     held_->remove_and_write_all()
//     held_->remove_and_fail_all(make_error(ErrorKind::closed, "not logged in"))
//
// and any method of ChannelHandler to override, such as:
//
//     void handler_added(ChannelHandlerContext& context) override
//     void handler_removed(ChannelHandlerContext& context) override
class LoginGate final : public ChannelHandler {
public:
    void channel_active(ChannelHandlerContext& context) override {
        context.write_and_flush(login_request(context));
        context.fire_channel_active();
    }

    // TODO: this is the gate that ran out of memory.
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        if (is_open_) {
            context.write(std::move(message), promise);
        } else {
            held_.push_back({std::move(message), promise});
        }
    }

    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
        if (is_open_) {
            context.fire_channel_read(std::move(message));
        } else if (is_welcome(*message)) {
            open(context);
        } else {
            context.close();
        }
    }

private:
    struct HeldWrite {
        Ref<Message> message;
        Promise promise;
    };

    void open(ChannelHandlerContext& context) {
        is_open_ = true;
        for (HeldWrite& held : std::exchange(held_, {})) {
            context.write(std::move(held.message), held.promise);
        }
        context.flush();
    }

    std::vector<HeldWrite> held_;
    bool is_open_ = false;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_login_gate() { return std::make_shared<LoginGate>(); }

}  // namespace highwater::lessons
