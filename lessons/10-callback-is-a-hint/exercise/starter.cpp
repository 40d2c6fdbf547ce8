#include "lessons/10-callback-is-a-hint/exercise/pump.hpp"

namespace highwater::lessons {
namespace {

// Moves orders from the outbox to the channel. All of it runs on the event loop.
//
//  1. Every order goes out once, and in order.
//  2. No order is begun while the channel is unwritable.
//  3. The pump never rests while there is an order to send and room for it.
//  4. No other order comes between a header and its body, even if a handler flushes or adds an
//     order there.
//
// You have:
//
//     outbox_.is_empty()    outbox_.peek()    outbox_.pop()
//     context.channel().is_writable()    context.write(buffer)    context.flush()
//     context.executor().execute([this, &context] { ... });      runs later, as a task
class Pump final : public ChannelHandler {
public:
    explicit Pump(Outbox& outbox) : outbox_(outbox) {}

    // There are new orders in the outbox.
    void user_event_triggered(ChannelHandlerContext& context, const std::any& /*event*/) override {
        pump(context);
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        paused_ = !paused_;
        pump(context);
        context.fire_channel_writability_changed();
    }

private:
    // TODO: this is the pump that shipped one order twice, and another never.
    void pump(ChannelHandlerContext& context) {
        while (!paused_ && !outbox_.is_empty()) {
            Order order = outbox_.peek();
            context.write(std::move(order.header));
            context.write_and_flush(std::move(order.body));
            outbox_.pop();
        }
    }

    Outbox& outbox_;
    bool paused_ = false;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_pump(Outbox& outbox) { return std::make_shared<Pump>(outbox); }

}  // namespace highwater::lessons
