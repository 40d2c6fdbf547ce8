#include <gmock/gmock.h>

#include "highwater/handler/message_to_message_encoder.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

struct Letter final : Message {
    explicit Letter(Ref<ByteBuf> bytes) : body(std::move(bytes)) {}
    Ref<ByteBuf> body;
};

/// Sends the body as it is, and then throws if that has one byte.
struct Opener final : MessageToMessageEncoder<Letter> {
    void encode(ChannelHandlerContext& /*context*/, Letter& letter, Output& out) override {
        out.emplace_back(letter.body);
        if (letter.body->readable_bytes() == 1) {
            throw std::runtime_error("too short");
        }
    }
};

TEST(MessageEncoder, ASinglePartTakesThePromiseAndIsWrittenEvenAfterAThrow) {
    Rig rig;
    rig.on_loop([&] {
        rig.channel.pipeline().add_last("opener", std::make_shared<Opener>());
        const Promise cancelled = rig.channel.write(make_ref<Letter>(rig.sim.buffer("no")));
        const Promise thrown = rig.channel.write(make_ref<Letter>(rig.sim.buffer("a")));
        const Promise sent = rig.channel.write(make_ref<Letter>(rig.sim.buffer("bc")));
        EXPECT_TRUE(cancelled.cancel());
        rig.channel.write_and_flush(rig.sim.buffer("d"));
        EXPECT_EQ(outcome(thrown), "encoder");
        EXPECT_EQ(outcome(sent), "ok");
    });
    EXPECT_EQ(rig.socket.accepted_bytes(), "abcd");
    EXPECT_EQ(rig.sim.live().buffers, 0);
}

}  // namespace
}  // namespace highwater::test
