#include <gmock/gmock.h>

#include "highwater/handler/write_timeout_handler.hpp"
#include "highwater/loop/executor_group.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

struct Timed : Rig {
    explicit Timed(Nanoseconds timeout) {
        on_loop([&] {
            channel.pipeline().add_first("timeout", std::make_shared<WriteTimeoutHandler>(timeout));
        });
    }
};

TEST(WriteTimeout, RunsFromTheWriteFiresOnceAndFailsTheWriteByClosing) {
    Timed rig(5s);
    const Promise promise = rig.write("loop", "never flushed");
    rig.write("loop", "nor this");
    rig.sim.run_for(5s - 1ns);
    EXPECT_THAT(rig.log, IsEmpty());
    rig.sim.run_for(1ns);
    EXPECT_THAT(rig.log, ElementsAre("exception timeout", "inactive"));
    EXPECT_EQ(outcome(promise), "closed");
}

TEST(WriteTimeout, AWriteThatCompletesStopsItsTimerEvenWithAVoidPromise) {
    Timed rig(5s);
    rig.on_loop([&] { rig.channel.write(rig.sim.buffer("x"), rig.channel.void_promise()); });
    EXPECT_EQ(rig.sim.loop().next_deadline(), 5s);
    rig.flush();
    EXPECT_EQ(rig.sim.loop().next_deadline(), std::nullopt);
}

TEST(WriteTimeout, ATimerThatIsAlreadyQueuedSparesAWriteThatJustCompleted) {
    Timed rig(5s);
    rig.write("loop", "x");
    rig.sim.wait(5s);
    rig.flush();
    rig.sim.run();
    EXPECT_THAT(rig.log, IsEmpty());
}

TEST(WriteTimeout, ZeroTurnsItOffAndTheLeastIsAMillisecond) {
    Timed off(0s);
    off.write("loop", "x");
    EXPECT_EQ(off.sim.loop().next_deadline(), std::nullopt);
    Timed brief(1ns);
    brief.write("loop", "x");
    EXPECT_EQ(brief.sim.loop().next_deadline(), 1ms);
}

TEST(WriteTimeout, RemovingItStopsAllTimers) {
    Timed rig(5s);
    rig.write("loop", "x");
    rig.on_loop([&] { rig.channel.pipeline().remove("timeout"); });
    EXPECT_EQ(rig.sim.loop().next_deadline(), std::nullopt);
}

TEST(WriteTimeout, OnAnotherExecutorItsTimerIsStoppedThere) {
    Rig rig;
    sim::SteppedLoop& worker = rig.sim.add_executor("worker");
    EventExecutorGroup group({&worker});
    rig.channel.pipeline().add_first("timeout", std::make_shared<WriteTimeoutHandler>(5s), &group);
    rig.write("loop", "x");
    rig.sim.run();
    EXPECT_EQ(worker.next_deadline(), 5s);
    rig.flush();
    rig.sim.run();
    EXPECT_EQ(worker.next_deadline(), std::nullopt);
}

}  // namespace
}  // namespace highwater::test
