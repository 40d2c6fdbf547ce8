#include "highwater/live/engine.hpp"

#include <gtest/gtest.h>

#include "core/net/loopback.hpp"
#include "highwater/trace/checkpoint.hpp"

namespace highwater::test {
namespace {

constexpr ByteCount fast = 8 << 20;

trace::ChannelState present(const live::Engine& engine) {
    auto [snapshot, trace, dropped] = engine.recent();
    EXPECT_EQ(snapshot.events_applied, dropped);
    for (const trace::Event& event : trace.events) {
        snapshot.apply(event);
    }
    return snapshot.channels.at(1);
}

class LiveEngine : public testing::TestWithParam<bool> {};

TEST_P(LiveEngine, AStalledReaderFillsTheKernelAndThenTheListAndItAllDrainsAgain) {
    live::Settings settings{.write_rate = fast, .read_rate = fast, .reader_stalled = true};
    settings.on_loop = GetParam();
    live::Engine engine(settings, {.ring_capacity = 100});
    ASSERT_TRUE(eventually([&] {
        const trace::ChannelState channel = present(engine);
        return !channel.writable() && channel.socket.op_write && channel.socket.held > 0 &&
               channel.pending >= channel.low_mark;
    }));
    EXPECT_EQ(engine.status().read, 0);
    EXPECT_FALSE(engine.status().at_memory_cap);
    EXPECT_EQ(engine.recent().trace.events.size(), 100);
    EXPECT_GT(engine.recent().dropped, 0);

    settings.write_rate = 0;
    settings.reader_stalled = false;
    settings.water_marks = {1000, 2000};
    settings.send_buffer_size = 20'000;
    engine.set(settings);
    EXPECT_TRUE(eventually([&] {
        const trace::ChannelState channel = present(engine);
        const live::Status status = engine.status();
        return status.read == status.written && channel.socket.sent == status.read &&
               channel.writable() && channel.pending == 0 && channel.socket.held == 0 &&
               channel.high_mark == 2000 && channel.socket.capacity == 20'000;
    }));
    engine.stop();
    EXPECT_EQ(engine.error(), "");
}

TEST_P(LiveEngine, IgnoringWritabilityStopsAtTheMemoryCap) {
    constexpr ByteCount cap = 500'000;
    const live::Engine engine({.write_rate = fast,
                               .reader_stalled = true,
                               .on_loop = GetParam(),
                               .respect_writability = false},
                              {.memory_cap = cap});
    ASSERT_TRUE(eventually([&] { return engine.status().at_memory_cap; }));
    EXPECT_GT(engine.status().pending, cap / 2);
    EXPECT_LT(engine.status().pending, cap + cap / 10);
}

TEST_P(LiveEngine, TellsWhatAStalledReaderHoldsAndAFullRingGoesOnFromACheckpoint) {
    live::Engine engine({.write_rate = fast, .reader_stalled = true, .on_loop = GetParam()},
                        {.ring_capacity = 100});
    ASSERT_TRUE(eventually([&] {
        const trace::ChannelState channel = present(engine);
        return channel.socket.peer_holds > 0 && !channel.writable();
    }));
    engine.stop();
    const trace::ChannelState whole = present(engine);
    EXPECT_LE(whole.socket.peer_holds, whole.socket.peer_capacity);

    const auto [start, trace, dropped] = engine.recent();
    EXPECT_EQ(trace.header.time, trace::TimeKind::real);
    EXPECT_FALSE(trace.header.recorded.has(trace::Aspect::waits));
    trace::Snapshot resumed;
    for (const auto& events : {checkpoint_of(start), trace.events}) {
        for (const trace::Event& event : events) {
            resumed.apply(event);
        }
    }
    EXPECT_EQ(resumed.channel(1).socket, whole.socket);
    EXPECT_EQ(resumed.channel(1).entries, whole.entries);
    EXPECT_EQ(resumed.channel(1).pending, whole.pending);
    EXPECT_EQ(resumed.channel(1).identity, whole.identity);
}

INSTANTIATE_TEST_SUITE_P(OnLoop, LiveEngine, testing::Bool());

TEST(LiveSettings, ABadValueIsRefusedAndChangesNothing) {
    EXPECT_THROW(live::Engine({.message_size = 0}), std::runtime_error);
    live::Engine engine;
    EXPECT_THROW(engine.set({.water_marks = {2, 1}}), std::runtime_error);
    EXPECT_EQ(engine.settings(), live::Settings());
}

}  // namespace
}  // namespace highwater::test
