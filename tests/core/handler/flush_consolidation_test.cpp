#include <gtest/gtest.h>

#include "highwater/handler/flush_consolidation_handler.hpp"
#include "support/rig.hpp"

// Transcripts cover merging outside reads. These cover the default, which merges only inside them.
namespace highwater::test {
namespace {

class FlushConsolidationTest : public testing::Test, public Rig {
protected:
    FlushConsolidationTest() {
        on_loop([&] {
            channel.pipeline().add_first("merge", std::make_shared<FlushConsolidationHandler>(3));
        });
    }
    void begin_read() {
        on_loop([&] { channel.pipeline().head().fire_channel_read(sim.buffer("request")); });
    }
    void reply(int times) {
        for (int count = 0; count < times; ++count) {
            write("loop", "x");
            flush();
        }
    }
};

TEST_F(FlushConsolidationTest, MergesNothingOutsideReads) {
    reply(5);
    EXPECT_EQ(socket.system_calls(), 5);
}

TEST_F(FlushConsolidationTest, HoldsFlushesUntilTheThresholdOrTheEndOfTheRead) {
    begin_read();
    reply(5);
    EXPECT_EQ(socket.sent(), 3);
    on_loop([&] { channel.pipeline().head().fire_channel_read_complete(); });
    EXPECT_EQ(socket.sent(), 5);
    EXPECT_EQ(socket.system_calls(), 2);
}

TEST_F(FlushConsolidationTest, RemovalLetsAHeldFlushGo) {
    begin_read();
    reply(1);
    on_loop([&] { channel.pipeline().remove("merge"); });
    EXPECT_EQ(socket.sent(), 1);
}

}  // namespace
}  // namespace highwater::test
