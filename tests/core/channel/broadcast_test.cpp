#include <gmock/gmock.h>

#include "highwater/buffer/composite_byte_buf.hpp"
#include "highwater/channel/channel_group.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

const std::string broadcast_text = "the quick brown fox jumps over the lazy dog";

class TextRegion final : public FileRegion {
public:
    TextRegion() : FileRegion("", 0, std::ssize(broadcast_text)) {}
    ByteCount read(ByteCount from, std::span<std::byte> into) override {
        return static_cast<ByteCount>(broadcast_text.copy(
            reinterpret_cast<char*>(into.data()), into.size(), static_cast<std::size_t>(from)));
    }
    void check_file_size() override {}
};

struct Audience {
    explicit Audience(const Release& release = netty_4_2_7) : sim(release) {
        for (const ByteCount room : {5, 7, 1000}) {
            peers.push_back(sim.connect({.socket = {.send_buffer_size = room}}));
            group.add(peers.back().channel);
        }
    }
    void let_all_read() {
        for (int round = 0; round < 30; ++round) {
            sim.run();
            for (const sim::Connection& peer : peers) {
                sim.peer_read(peer);
            }
        }
    }
    void expect_each_got(const std::string& text) {
        let_all_read();
        for (const sim::Connection& peer : peers) {
            EXPECT_EQ(peer.socket.accepted_bytes(), text) << sim.release().name;
        }
    }
    [[nodiscard]] std::vector<Ref<Message>> every_form() const {
        const auto composite = make_ref<CompositeByteBuf>();
        composite->add_component(sim.buffer(broadcast_text.substr(0, 9)))
            .add_component(sim.buffer(broadcast_text.substr(9)));
        const auto heap = make_ref<ByteBuf>(Memory::heap);
        heap->write_string(broadcast_text);
        return {sim.buffer(broadcast_text), composite, heap, make_ref<TextRegion>()};
    }

    sim::Simulation sim;
    ChannelGroup group{sim.loop()};
    std::vector<sim::Connection> peers;
};

TEST(Broadcast, OneMessageOfAnyFormReachesEveryPeerWhole) {
    for (const Release* release : all_releases) {
        for (const char* thread : {"loop", "app"}) {
            Audience audience(*release);
            std::string expected;
            for (const Ref<Message>& message : audience.every_form()) {
                audience.sim.on(thread, [&] {
                    for (const sim::Connection& peer : audience.peers) {
                        peer.channel.write_and_flush(message);
                    }
                    audience.group.write_and_flush(message);
                });
                audience.expect_each_got(expected += broadcast_text + broadcast_text);
                EXPECT_EQ(message->ref_count(), 1);
            }
        }
    }
}

TEST(Broadcast, ARegionTellsHowFarItGotAndItsLastHolderStillSendsItAll) {
    Audience audience;
    Ref<FileRegion> region = make_ref<TextRegion>();
    audience.sim.on("loop", [&] {
        audience.peers[0].channel.write_and_flush(region);
        EXPECT_EQ(region->transferred(), 5);
        audience.peers[2].channel.write_and_flush(region);
    });
    audience.let_all_read();
    EXPECT_EQ(region->remaining(), 0);
    audience.sim.on("loop", [&] { audience.peers[1].channel.write_and_flush(std::move(region)); });
    audience.expect_each_got(broadcast_text);
}

TEST(Broadcast, TheFutureWaitsForTheSlowestAndNamesWhoFailed) {
    Audience audience;
    ChannelGroupFuture future;
    audience.sim.on("loop", [&] {
        future = audience.group.write(audience.sim.buffer(broadcast_text));
        audience.group.flush();
        audience.peers[1].channel.close();
    });
    EXPECT_EQ(outcome(future.all), "pending");
    EXPECT_EQ(audience.sim.live().buffers, 1);
    audience.let_all_read();
    EXPECT_EQ(outcome(future.all), "closed");
    ASSERT_EQ(future.each.size(), 3U);
    EXPECT_EQ(outcome(future.each[0].promise), "ok");
    EXPECT_EQ(outcome(future.each[1].promise), "closed");
    EXPECT_EQ(future.each[1].channel.get(), &audience.peers[1].channel);
    EXPECT_EQ(audience.sim.live().buffers, 0);
}

TEST(Broadcast, AChannelIsAMemberOnceAndUntilItCloses) {
    Audience audience;
    Channel& first = audience.peers[0].channel;
    EXPECT_FALSE(audience.group.add(first));
    EXPECT_TRUE(audience.group.remove(first));
    EXPECT_FALSE(audience.group.remove(first));
    EXPECT_TRUE(audience.group.add(first));
    audience.sim.on("loop", [&] {
        audience.group.close([&](Channel& channel) { return &channel == &first; });
        EXPECT_EQ(audience.group.size(), 2U);
        audience.group.add(first);
        EXPECT_EQ(audience.group.size(), 2U);
        EXPECT_EQ(outcome(audience.group.close().all), "ok");
        EXPECT_EQ(outcome(audience.group.write(audience.sim.buffer("nobody")).all), "ok");
    });
    EXPECT_EQ(audience.group.size(), 0U);
}

}  // namespace
}  // namespace highwater::test
