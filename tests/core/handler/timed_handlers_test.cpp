#include <gmock/gmock.h>

#include "highwater/handler/channel_traffic_shaping_handler.hpp"
#include "highwater/handler/idle_state_handler.hpp"
#include "highwater/loop/executor_group.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

// Real Netty judges the usual cases: see tests/netty/handlers. These are the ones that it cannot.
using namespace std::chrono_literals;

TEST(TrafficShaping, ACloseFailsWhatItHoldsAndStopsItsClock) {
    Rig rig;
    const auto shaper =
        std::make_shared<ChannelTrafficShapingHandler>(TrafficOptions{.write_limit = 100});
    rig.on_loop([&] { rig.channel.pipeline().add_first("shaper", shaper); });
    const Promise held = rig.write("loop", std::string(1000, 'x'));
    EXPECT_EQ(shaper->queue_size(), 1000);
    EXPECT_EQ(rig.channel.pending_bytes(), 0);
    EXPECT_FALSE(rig.channel.is_writable());
    rig.on_loop([&] { rig.channel.close(); });
    rig.sim.run_for(1min);
    EXPECT_EQ(outcome(held), "closed");
    EXPECT_EQ(rig.sim.live().buffers, 0);
    EXPECT_FALSE(rig.sim.loop().next_deadline());
}

TEST(TrafficShaping, BadOptionsAreRefused) {
    for (const TrafficOptions& options : {TrafficOptions{.write_limit = -1},
                                          {.check_interval = -1ms},
                                          {.max_time_wait = 0ms},
                                          {.max_write_delay = 0ms}}) {
        EXPECT_THROW(ChannelTrafficShapingHandler{options}, std::invalid_argument);
    }
}

TEST(IdleState, OnItsOwnExecutorItStillSeesWritesEnd) {
    Rig rig;
    EventExecutorGroup group({&rig.sim.add_executor("work")});
    rig.on_loop([&] {
        rig.channel.pipeline().add_first("idle",
                                         std::make_shared<IdleStateHandler>(IdleOptions{
                                             .writer_idle_time = 10s, .observe_output = true}),
                                         &group);
    });
    rig.sim.run_for(9s);
    rig.write("loop", "x");
    rig.flush();
    rig.sim.run_for(9s);
    EXPECT_EQ(rig.log, Log{});
    rig.sim.run_for(1s);
    EXPECT_EQ(rig.log, Log{"event"});
}

}  // namespace
}  // namespace highwater::test
