#include <gtest/gtest.h>

#include "support/rig.hpp"

namespace highwater::test {
namespace {

using namespace std::chrono_literals;

class SimulationTest : public testing::Test, public Rig {
protected:
    Timer note_after(Nanoseconds delay, const std::string& name) {
        Timer timer;
        on_loop([&] {
            timer = sim.loop().schedule(
                delay, [this, name] { log.push_back(name + std::to_string(sim.now() / 1ms)); });
        });
        return timer;
    }
};

TEST_F(SimulationTest, TimersFireAtTheirTimeAndInTheOrderSet) {
    note_after(30ms, "late");
    note_after(10ms, "first");
    note_after(10ms, "second");
    const Timer cancelled = note_after(20ms, "never");
    on_loop([&] { EXPECT_TRUE(sim.loop().cancel(cancelled)); });
    sim.run_for(29ms);
    EXPECT_EQ(log, (Log{"first10", "second10"}));
    sim.run_for(1ms);
    EXPECT_EQ(log.back(), "late30");
}

TEST_F(SimulationTest, WaitOnlyQueuesWhatIsDue) {
    note_after(10ms, "timer");
    sim.wait(50ms);
    EXPECT_EQ(log, Log{});
    sim.run_task();
    EXPECT_EQ(log, Log{"timer50"});
}

TEST_F(SimulationTest, RunForEndsThoughAReadySocketTakesNothing) {
    socket.set_limit_per_call(0);
    const Promise promise = write("loop", "a");
    flush();
    sim.run_for(1s);
    EXPECT_EQ(outcome(promise), "pending");
}

TEST(Simulation, EndsWithWorkInFlightAndCallsNobody) {
    bool called = false;
    Ref<ByteBuf> watched;
    {
        Rig rig;
        watched = rig.sim.buffer("a");
        for (const char* thread : {"loop", "app"}) {
            rig.sim.on(thread, [&] {
                rig.channel.write(watched).add_listener(
                    [&called, cycle = Ref(rig.channel)](const Promise& /*done*/) {
                        called = true;
                    });
            });
        }
    }
    EXPECT_FALSE(called);
    EXPECT_EQ(watched->ref_count(), 1);
}

}  // namespace
}  // namespace highwater::test
