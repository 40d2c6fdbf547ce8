#include <gmock/gmock.h>

#include "support/rig.hpp"

namespace highwater::test {
namespace {

using sim::Simulation;
using testing::ElementsAre;

class ReadLog final : public ChannelHandler {
public:
    explicit ReadLog(Log& log) : log_(log) {}

    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
        ByteBuf& bytes = *as_buffer(message.get());
        log_.push_back(bytes.read_string(bytes.readable_bytes()));
        if (log_.back() == "stop") {
            context.channel().set_auto_read(false);
        } else if (log_.back() == "quit") {
            context.close();
        }
    }
    void channel_read_complete(ChannelHandlerContext& /*context*/) override {
        log_.emplace_back("complete");
    }

private:
    Log& log_;
};

struct Reader : Rig {
    explicit Reader(const ChannelOptions& options = {}) : Rig({.channel = options}) {
        on_loop([this] { channel.pipeline().add_first("reads", std::make_shared<ReadLog>(log)); });
    }
    void receive(std::string_view bytes) {
        Simulation::peer_write(connection, bytes);
        sim.run();
    }
};

TEST(Read, ABurstEndsWithOneReadComplete) {
    Reader rig({.max_bytes_per_read = 4});
    rig.receive("one two 3");
    EXPECT_THAT(rig.log, ElementsAre("one ", "two ", "3", "complete"));
    EXPECT_EQ(rig.sim.live().buffers, 0);
}

TEST(Read, ASocketGetsSixteenReadsATurn) {
    Reader rig({.max_bytes_per_read = 1});
    rig.receive(std::string(20, 'x'));
    EXPECT_EQ(rig.socket.unread(), 4);
    rig.sim.run_for({});
    EXPECT_EQ(rig.socket.unread(), 0);
}

TEST(Read, TheBufferGrowsWithTheTraffic) {
    Reader rig;
    rig.receive(std::string(200'000, 'x'));
    using testing::SizeIs;
    EXPECT_THAT(rig.log, ElementsAre(SizeIs(2048), SizeIs(8192), SizeIs(32'768), SizeIs(65'536),
                                     SizeIs(65'536), SizeIs(25'920), "complete"));
}

TEST(Read, WithAutoReadOffTheBytesWaitInTheSocket) {
    Reader rig({.max_bytes_per_read = 4});
    rig.receive("stopnextlast.");
    rig.sim.run();
    EXPECT_THAT(rig.log, ElementsAre("stop", "complete"));
    rig.sim.on("app", [&] { rig.channel.read(); });
    rig.sim.run_for({});
    EXPECT_EQ(rig.socket.unread(), 5);
    rig.sim.on("app", [&] { rig.channel.set_auto_read(true); });
    rig.sim.run_for({});
    EXPECT_THAT(rig.log,
                ElementsAre("stop", "complete", "next", "complete", "last", ".", "complete"));
}

TEST(Read, ClosingFromAHandlerStopsTheBurst) {
    Reader rig({.max_bytes_per_read = 4});
    rig.receive("quitmore");
    EXPECT_THAT(rig.log, ElementsAre("quit", "complete", "inactive"));
}

TEST(Read, TheEndOfTheStreamClosesTheChannel) {
    Reader rig;
    Simulation::peer_write(rig.connection, "bye");
    Simulation::peer_shutdown_output(rig.connection);
    rig.sim.run_for({});
    EXPECT_THAT(rig.log, ElementsAre("bye", "complete", "complete", "inactive"));
}

TEST(Read, AHalfClosedChannelHearsOfItOnceAndStillWrites) {
    Reader rig({.allow_half_closure = true});
    Simulation::peer_shutdown_output(rig.connection);
    rig.sim.run_for({});
    rig.write("loop", "answer");
    rig.flush();
    EXPECT_THAT(rig.log, ElementsAre("complete", "event"));
    EXPECT_EQ(rig.socket.accepted_bytes(), "answer");
}

TEST(Read, AnErrorIsFiredAndClosesTheChannel) {
    Reader rig;
    rig.sim.peer_reset(rig.connection);
    rig.receive("lost");
    EXPECT_THAT(rig.log, ElementsAre("complete", "exception io", "inactive"));
}

TEST(Read, EachChannelOfALoopReadsItsOwnSocket) {
    Reader rig;
    Log second_log;
    const sim::Connection second = rig.sim.connect({.init = [&](Channel& channel) {
        channel.pipeline().add_last("reads", std::make_shared<ReadLog>(second_log));
    }});
    Simulation::peer_write(second, "two");
    rig.receive("one");
    EXPECT_THAT(rig.log, ElementsAre("one", "complete"));
    EXPECT_THAT(second_log, ElementsAre("two", "complete"));
}

TEST(Read, TurningAutoReadOffAgainKeepsARequest) {
    Reader rig({.auto_read = false});
    rig.on_loop([&] {
        rig.channel.read();
        rig.channel.set_auto_read(false);
    });
    rig.receive("asked");
    EXPECT_THAT(rig.log, ElementsAre("asked", "complete"));
}

TEST(Read, ARequestFromWithinAReadWaitsForTheNextRound) {
    struct Greedy final : ChannelHandler {
        void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
            context.channel().read();
            context.fire_channel_read(std::move(message));
        }
    };
    Reader rig({.auto_read = false, .max_bytes_per_read = 1});
    rig.on_loop([&] {
        rig.channel.pipeline().add_first("greedy", std::make_shared<Greedy>());
        rig.channel.read();
    });
    rig.receive("ab");
    rig.sim.run();
    EXPECT_THAT(rig.log, ElementsAre("a", "complete", "b", "complete"));
}

}  // namespace
}  // namespace highwater::test
