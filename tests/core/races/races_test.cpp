#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/races/catalogue.hpp"
#include "highwater/sim/every_schedule.hpp"
#include "highwater/trace/timeline.hpp"

namespace highwater::races {
namespace {

using sim::FindingKind;

// A sanitizer makes each thread many times dearer to start.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr int bound = 1;
#else
constexpr int bound = 2;
#endif

struct Expectation {
    std::string name;
    FindingKind kind;
    int preemptions;
};

void PrintTo(const Expectation& expectation, std::ostream* out) { *out << expectation.name; }

class ShippedRace : public testing::TestWithParam<Expectation> {};

TEST_P(ShippedRace, IsFound) {
    const sim::Outcome outcome =
        sim::explore(find(GetParam().name)->program).failure.value().outcome;
    EXPECT_EQ(outcome.finding->kind, GetParam().kind) << outcome.finding->summary;
    EXPECT_EQ(outcome.preemptions(), GetParam().preemptions);
}

TEST_P(ShippedRace, HasATwinThatHolds) {
    EXPECT_TRUE(sim::holds_under_every_schedule(find(GetParam().name + "-fixed")->program,
                                                {.preemption_bound = bound}));
}

INSTANTIATE_TEST_SUITE_P(
    , ShippedRace,
    testing::Values(Expectation{"lost-wakeup", FindingKind::lost_wakeup, 1},
                    Expectation{"lost-wakeup-big-marks", FindingKind::lost_wakeup, 1},
                    Expectation{"wait-without-flush", FindingKind::deadlock, 0},
                    Expectation{"close-never-signals", FindingKind::deadlock, 0},
                    Expectation{"overtaking-write", FindingKind::broken_order, 0},
                    Expectation{"blocking-the-loop", FindingKind::deadlock, 0},
                    Expectation{"stuck-unwritable", FindingKind::deadlock, 2}));

TEST(StuckUnwritable, ComesOfABitThatIsSetAfterTheCountHasFallen) {
    const sim::Replay found = sim::explore(stuck_unwritable).failure.value();
    EXPECT_THAT(found.story.front(),
                testing::HasSubstr("preempted just before it updates the unwritable word"));

    const trace::Snapshot end =
        trace::Timeline(found.trace).snapshot_after(found.trace.events.size());
    const trace::ChannelState& channel = end.channels.begin()->second;
    EXPECT_EQ(channel.pending, 200 + 32);  // The header's task, far below the low mark.
    EXPECT_FALSE(channel.writable());
}

TEST(ReplayString, GivesTheSameTraceAHundredTimes) {
    const sim::Replay found = sim::explore(lost_wakeup).failure.value();
    const std::string text = sim::to_text(found.outcome.schedule());
    ASSERT_GT(found.trace.events.size(), 50U);
    for (int round = 0; round < 100; ++round) {
        const sim::Replay again = sim::replay(lost_wakeup, sim::parse_schedule(text));
        ASSERT_TRUE(again.trace.events == found.trace.events);
        ASSERT_EQ(again.trace.tables.names, found.trace.tables.names);
        ASSERT_EQ(again.report(), found.report());
    }
}

// The explorer, turned on the port itself.

/// Two writers of two messages each, which cross the marks, and perhaps a close at any moment.
sim::Program two_writers(bool closes) {
    return [closes](sim::World& world) {
        const sim::Connection connection = world.connect({.channel = {.water_marks = {100, 150}}});
        std::vector<std::string> succeeded;
        int completions = 0;
        const auto write = [&](const std::string& text) {
            const Promise promise = connection.channel.new_promise();
            promise.add_listener([&, text](const Promise& done) {
                ++completions;
                if (done.is_success()) {
                    succeeded.push_back(text);
                }
            });
            connection.channel.write(world.buffer(text), promise);
        };
        for (const std::string name : {"a", "b"}) {
            world.spawn(name, [&, name] {
                write(name + "1");
                write(name + "2");
                connection.channel.flush();
            });
        }
        if (closes) {
            world.spawn("closer", [&] { connection.channel.close(); });
        }
        world.run();

        world.check(completions == 4, "a promise did not complete exactly once");
        world.check(world.simulation().live().buffers == 0, "a buffer was not released");
        world.check(closes || (succeeded.size() == 4 && connection.channel.is_writable()),
                    "the channel did not drain");
        world.check(connection.socket.sent() == 2 * std::ssize(succeeded),
                    "promises and wire disagree");
        for (const std::string name : {"a", "b"}) {
            if (std::ranges::count(succeeded, name + "2") > 0) {
                world.check_order(connection, {name + "1", name + "2"});
            }
        }
    };
}

TEST(ThePort, KeepsEachWritersOrder) {
    EXPECT_TRUE(sim::holds_under_every_schedule(two_writers(false), {.preemption_bound = bound}));
}

TEST(ThePort, CompletesAndReleasesEverythingWhenWritersRaceAClose) {
    for (const Release* release : all_releases) {
        EXPECT_TRUE(sim::holds_under_every_schedule(
            two_writers(true), {.preemption_bound = bound - 1, .release = release}));
        const auto random =
            sim::explore(two_writers(true),
                         {.seed = 1, .max_schedules = 100L * bound * bound, .release = release});
        EXPECT_FALSE(random.failure) << random.failure->report();
    }
}

// Netty changes the count and the word in two steps, and the port follows it.
TEST(ThePort, LikeNettyCanBeWritableAboveTheHighMark) {
    const auto result = sim::explore(
        [](sim::World& world) {
            Channel& channel = world.connect({.channel = {.water_marks = {10, 20}}}).channel;
            world.spawn("worker", [&] {
                channel.write_and_flush(world.buffer("a"));
                const Promise second = channel.write(world.buffer("b"));
                if (channel.is_writable()) {
                    // Its own charge was counted and flagged, and nothing has touched that task
                    // since.
                    const bool is_waiting = world.simulation().loop().queued_tasks() > 0 &&
                                            world.simulation().live().buffers == 1;
                    world.check(
                        !is_waiting ||
                            channel.outbound_buffer()->total_pending_write_bytes() != 1 + 32,
                        "writable above the high mark");
                }
                channel.flush();
            });
            world.run();
        },
        {.preemption_bound = 3});
    EXPECT_EQ(result.failure.value().outcome.finding->summary, "writable above the high mark");
}

}  // namespace
}  // namespace highwater::races
