#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "highwater/sim/simulation.hpp"

// The steps that the chapter's programs play, and the set-up that the tests share.
namespace highwater::lessons::feed {

inline constexpr ByteCount tick_size = 40;
inline constexpr int ticks_in_burst = 20;

inline std::string tick(int number) {
    std::string text = "tick " + std::to_string(number);
    text.resize(tick_size, '.');
    return text;
}

template <typename Handler>
sim::Connection connect(sim::Simulation& sim, const std::string& name,
                        const std::shared_ptr<Handler>& handler, ByteCount send_buffer_size) {
    return sim.connect(
        {.socket = {.send_buffer_size = send_buffer_size},
         .init = [&](Channel& channel) { channel.pipeline().add_first(name, handler); }});
}

/// Two steps: the feed's thread publishes, and then the loop catches up.
inline void play_burst(sim::Simulation& sim, Channel& channel) {
    sim.step("the feed writes and flushes 20 ticks");
    sim.on("feed", [&] {
        for (int number = 0; number < ticks_in_burst; ++number) {
            channel.write_and_flush(sim.buffer(tick(number)));
        }
    });
    sim.step("the loop runs its tasks");
    sim.run();
}

inline void play_burst_and_lull(sim::Simulation& sim,
                                const std::shared_ptr<ChannelHandler>& batcher) {
    play_burst(sim, connect(sim, "batcher", batcher, 2048).channel);
    sim.step("the market is quiet for a minute");
    sim.run_for(std::chrono::minutes(1));
}

}  // namespace highwater::lessons::feed
