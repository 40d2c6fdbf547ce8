#include "lessons/10-callback-is-a-hint/exercise/pump.hpp"

namespace highwater::lessons {
namespace {

class Pump final : public ChannelHandler {
public:
    explicit Pump(Outbox& outbox) : outbox_(outbox) {}

    void user_event_triggered(ChannelHandlerContext& context, const std::any& /*event*/) override {
        pump(context);
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        pump(context);
        context.fire_channel_writability_changed();
    }

private:
    void pump(ChannelHandlerContext& context) {
        if (pumping_) {
            return;  // The loop below is running, and will ask the channel again.
        }
        pumping_ = true;
        while (context.channel().is_writable() && !outbox_.is_empty()) {
            Order order = outbox_.peek();
            outbox_.pop();
            context.write(std::move(order.header));
            context.write_and_flush(std::move(order.body));
        }
        pumping_ = false;
    }

    Outbox& outbox_;
    bool pumping_ = false;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_pump(Outbox& outbox) { return std::make_shared<Pump>(outbox); }

}  // namespace highwater::lessons
