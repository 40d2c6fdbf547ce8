#include <optional>

#include "lessons/17-queues-that-count/exercise/login_gate.hpp"

namespace highwater::lessons {
namespace {

class LoginGate final : public ChannelHandler {
public:
    void handler_added(ChannelHandlerContext& context) override { held_.emplace(context); }

    // A close ends by removing every handler, so this serves for a close too.
    void handler_removed(ChannelHandlerContext& /*context*/) override {
        held_->remove_and_fail_all(make_error(ErrorKind::closed, "not logged in"));
    }

    void channel_active(ChannelHandlerContext& context) override {
        context.write_and_flush(login_request(context));
        context.fire_channel_active();
    }

    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        if (is_open_) {
            context.write(std::move(message), promise);
        } else {
            held_->add(std::move(message), promise);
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
    void open(ChannelHandlerContext& context) {
        held_->remove_and_write_all();  // A write that is made meanwhile joins the queue.
        is_open_ = true;
        context.flush();  // A write that is made from here on passes.
    }

    std::optional<PendingWriteQueue> held_;
    bool is_open_ = false;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_login_gate() { return std::make_shared<LoginGate>(); }

}  // namespace highwater::lessons
