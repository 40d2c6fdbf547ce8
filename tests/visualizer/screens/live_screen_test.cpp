#include <gmock/gmock.h>

#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsEmpty;

/// A producer that is quick, before a reader that keeps up until it is stalled.
class Live : public testing::Test {
protected:
    Live() {
        sitting_.app().tabs().open<screens::LiveScreen>().connect(
            {.write_rate = 1 << 20, .read_rate = 64 << 20}, memory_cap);
        sitting_.settle();
    }

    [[nodiscard]] const trace::ChannelState& channel() {
        return sitting_.player().cursor().channel(1);
    }

    static constexpr ByteCount memory_cap = 512 << 10;
    Sitting sitting_{{1280, 720}};
};

TEST_F(Live, AStallFillsTheKernelThenTheListThenCrossesTheMark) {
    // Marks this high are crossed only by a backlog, and not by a burst on a busy machine.
    sitting_.app().tabs().open<screens::LiveScreen>().connect(
        {.write_rate = 512 << 10,
         .reader_stalled = true,
         .on_loop = true,
         .water_marks = {96 << 10, 128 << 10}},
        memory_cap);
    sitting_.wait_for("Pending has crossed the high mark");
    EXPECT_THAT(sitting_.flaws(), IsEmpty());

    sitting_.press("U");
    EXPECT_THAT(sitting_.text(), HasSubstr("frozen"));
    sitting_.press("Home");
    while (!channel().socket.op_write) {
        sitting_.player().step(playback::Direction::forward);
        ASSERT_LT(sitting_.player().position(), sitting_.player().length());
    }
    EXPECT_GT(channel().socket.held, 0);
    EXPECT_TRUE(channel().writable());

    sitting_.press("u");
    EXPECT_FALSE(channel().writable());
    EXPECT_GT(channel().entries.size(), 30U);
}

TEST_F(Live, AStallShowsInTheReadersBufferAndTimeRunsOnWithoutEvents) {
    sitting_.click("Stall the reader");
    sitting_.wait_until([&] { return !channel().writable() && channel().socket.peer_holds > 0; });
    EXPECT_THAT(sitting_.text(),
                testing::AllOf(HasSubstr("reader's buffer"), HasSubstr("real time")));
    sitting_.wait_until([&] {
        sitting_.frame(3'600);
        return sitting_.text().find(" min ") != std::string::npos ||
               sitting_.text().find(" h ") != std::string::npos;
    });
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
}

TEST_F(Live, ControlsWorkWhileItRuns) {
    sitting_.click("Stall the reader");
    sitting_.click("Ignore writability");
    sitting_.wait_for("stopped the producer at its memory cap");
    EXPECT_GT(channel().pending, channel().high_mark);

    const layout::Point slider = sitting_.place_of("high mark");
    sitting_.drag(slider, {1279, slider.y});
    sitting_.wait_until([&] { return channel().high_mark == live::Settings::max_high_mark; });

    sitting_.click("Let it read");
    sitting_.wait_until([&] { return channel().writable(); });
}

TEST_F(Live, AFrozenPictureRestsWhileTheConnectionRunsOn) {
    sitting_.wait_until([&] { return channel().socket.sent > 0; });
    sitting_.press("Space");
    const playback::SharedRun frozen = sitting_.player().cursor().shared_run();
    const std::int64_t sent = channel().socket.sent;
    sitting_.press("Left");
    EXPECT_EQ(sitting_.player().cursor().shared_run(), frozen);
    EXPECT_EQ(sitting_.player().position(), frozen->size() - 1);
    EXPECT_FALSE(sitting_.frame(1));

    sitting_.click("Go live");
    sitting_.wait_until([&] { return channel().socket.sent > sent; });
    EXPECT_TRUE(sitting_.frame(1));
}

TEST_F(Live, TheRingSaysWhatItDropped) {
    // Sending a message takes over five events, so by then the first to be sent has been dropped.
    const auto a_ring_of_sends = ByteCount{playback::LiveFeed::ring_capacity} / 5 * 4096;
    sitting_.wait_until([&] { return channel().socket.sent > a_ring_of_sends; });
    sitting_.wait_for("and has dropped");
    sitting_.press("c");
    EXPECT_EQ(sitting_.player().length(), playback::LiveFeed::ring_capacity);
    sitting_.press("Home");
    EXPECT_THAT(sitting_.text(), ContainsRegex("has dropped the [0-9,]+ events before this one"));
    EXPECT_GT(channel().socket.sent, 0);
    EXPECT_THAT(sitting_.flaws(), IsEmpty());

    sitting_.press("Ctrl+E");
    EXPECT_THAT(sitting_.text(), HasSubstr("Save the run as a trace"));
}

}  // namespace
}  // namespace highwater::test
