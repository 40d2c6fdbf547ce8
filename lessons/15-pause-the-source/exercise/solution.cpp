#include "lessons/15-pause-the-source/exercise/relay.hpp"

namespace highwater::lessons {
namespace {

class Relay final : public ChannelHandler {
public:
    explicit Relay(Channel& other) : other_(other) {}

    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
        other_.write_and_flush(std::move(message));
        if (!other_.is_writable()) {
            context.channel().set_auto_read(false);
        }
    }

    // What is written to this channel is read from the other, so that is the one to resume.
    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable()) {
            other_.set_auto_read(true);
        }
        context.fire_channel_writability_changed();
    }

    void channel_inactive(ChannelHandlerContext& context) override {
        const Promise all_sent = other_.write_and_flush(ByteBufAllocator::empty_buffer());
        all_sent.add_listener([&other = other_](const Promise&) { other.close(); });
        context.fire_channel_inactive();
    }

private:
    Channel& other_;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_relay(Channel& other) {
    return std::make_shared<Relay>(other);
}

}  // namespace highwater::lessons
