#include "lessons/15-pause-the-source/exercise/relay.hpp"

namespace highwater::lessons {
namespace {

// Passes what its own channel reads to the other one. Each of the two channels has a Relay, and
// both are on the same event loop.
//
//  1. No more than the high mark and a read or two waits for a peer, however long it is silent.
//  2. Every byte is passed on, once and in order, and as soon as there is room.
//  3. Other connections on the loop keep moving.
//  4. When one channel closes, the other sends all that it was given, and then closes.
//
// You have, on both other_ and context.channel():
//
//     is_writable()    set_auto_read(false)    set_auto_read(true)    close()
//     write_and_flush(message).add_listener([this](const Promise& done) { ... })
//
// ByteBufAllocator::empty_buffer() is a message with no bytes. And you can override any method of
// ChannelHandler, such as:
//
//     void channel_writability_changed(ChannelHandlerContext& context) override
class Relay final : public ChannelHandler {
public:
    explicit Relay(Channel& other) : other_(other) {}

    // TODO: this is the proxy that ran out of memory.
    void channel_read([[maybe_unused]] ChannelHandlerContext& context,
                      Ref<Message> message) override {
        other_.write_and_flush(std::move(message));
    }

    void channel_inactive(ChannelHandlerContext& context) override {
        other_.close();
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
