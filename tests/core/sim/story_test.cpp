#include <gmock/gmock.h>

#include "highwater/sim/replay.hpp"
#include "highwater/sim/sync.hpp"

namespace highwater::sim {
namespace {

TEST(Story, ALongStretchOfOneThreadKeepsTheFirstDeedOfEachKind) {
    const Replay run = replay(
        [](World& world) {
            Channel& channel = world.connect({}).channel;
            world.spawn("worker", [&] {
                channel.flush();
                for (int count = 0; count < 30; ++count) {
                    channel.write(world.buffer("a"));
                }
                channel.close();
            });
            world.run();
        },
        {});
    EXPECT_THAT(run.story.at(0),
                testing::StartsWith("worker asks for a flush, writes m1, writes m24"));
}

TEST(Story, ALongRunKeepsItsEarlyPreemption) {
    const Replay run = replay(
        [](World& world) {
            Channel& channel = world.connect({}).channel;
            world.spawn("worker", [&] {
                for (int count = 0; count < 20; ++count) {
                    channel.write_and_flush(world.buffer("a")).await();
                }
            });
            world.spawn("other", [&] { channel.flush(); });
            world.run();
        },
        {"worker", "other"});
    EXPECT_THAT(run.story.at(0), testing::HasSubstr("It is preempted"));
    EXPECT_THAT(run.story, testing::Contains(testing::HasSubstr("The threads change places")));
}

TEST(Story, WhatThePeerReadsFromATimerIsNotTheLoopsDeed) {
    const Replay run = replay(
        [](World& world) {
            const Connection connection = world.connect({});
            world.simulation().on("loop", [&] {
                connection.channel.write_and_flush(world.buffer("abc"));
                connection.channel.loop().schedule(
                    std::chrono::seconds(1), [&] { world.simulation().peer_read(connection); });
            });
            world.run();
        },
        {});
    EXPECT_THAT(run.story.back(), testing::HasSubstr("finds that the peer has read 3 bytes"));
}

}  // namespace
}  // namespace highwater::sim
