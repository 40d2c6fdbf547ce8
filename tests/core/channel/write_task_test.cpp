#include <gtest/gtest.h>

#include "support/rig.hpp"

namespace highwater::test {
namespace {

TEST(WriteTask, RejectionFailsReleasesAndRefunds) {
    for (const Release* release : {&netty_4_1_48, &netty_4_2_7}) {
        Rig rig({}, *release);
        rig.sim.loop().shut_down();
        EXPECT_EQ(outcome(rig.write("app", "12345")), "rejected");
        EXPECT_EQ(rig.sim.live().buffers, 0);
        EXPECT_EQ(rig.channel.pending_bytes(), 0);
    }
}

TEST(WriteTask, RejectionKeepsItsChargeIn4029) {
    Rig rig({}, netty_4_0_29);
    rig.sim.loop().shut_down();
    EXPECT_EQ(outcome(rig.write("app", "12345")), "rejected");
    EXPECT_EQ(rig.sim.live().buffers, 0);
    EXPECT_EQ(rig.channel.pending_bytes(), 5);
}

TEST(WriteTask, FlushBitIsNoPartOfTheCharge) {
    Rig rig;
    rig.sim.on("app", [&] { rig.channel.write_and_flush(rig.sim.buffer("12345")); });
    EXPECT_EQ(rig.channel.pending_bytes(), 5 + 32);
    rig.sim.run();
    EXPECT_EQ(rig.channel.pending_bytes(), 0);
    EXPECT_EQ(rig.socket.accepted_bytes(), "12345");
}

TEST(WriteTask, HugeEstimateDoesNotTurnIntoAFlush) {
    Rig rig({.channel = {.estimator = [](Message&, ByteCount) { return ByteCount{1} << 40; }}});
    rig.write("app", "a");
    rig.sim.run();
    EXPECT_EQ(rig.socket.sent(), 0);
    rig.flush();
    EXPECT_EQ(rig.channel.pending_bytes(), 0);
}

TEST(WriteTask, LazyWriteWaitsUntilSomethingElseWakesTheLoop) {
    Rig rig;
    rig.write("app", "a");
    rig.sim.run_for(std::chrono::seconds(10));
    EXPECT_EQ(rig.sim.loop().queued_tasks(), 1U);
    rig.flush("app");
    rig.sim.run_for({});
    EXPECT_EQ(rig.socket.accepted_bytes(), "a");
}

TEST(WriteTask, RejectedFlushAndCloseAreReported) {
    Rig rig;
    rig.sim.loop().set_queue_bound(0);
    rig.flush("app");
    rig.sim.on("app", [&] { EXPECT_EQ(outcome(rig.channel.close()), "rejected"); });
    rig.sim.run();
    EXPECT_EQ(rig.log, Log{"exception rejected"});
    EXPECT_TRUE(rig.channel.is_open());
}

}  // namespace
}  // namespace highwater::test
