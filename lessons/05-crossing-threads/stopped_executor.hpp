#pragma once

#include <memory>
#include <string>

#include "highwater/loop/executor_group.hpp"
#include "highwater/sim/simulation.hpp"

namespace highwater::lessons {

/// Three writes to a channel whose one handler has a thread of its own, which has been shut down.
inline void write_to_a_stopped_executor(sim::Simulation& sim) {
    sim::SteppedLoop& executor = sim.add_executor("audit");
    EventExecutorGroup group({&executor});
    struct Audit : ChannelHandler {
        void write(ChannelHandlerContext& context, Ref<Message> message,
                   const Promise& promise) override {
            context.write(std::move(message), promise);
        }
    };
    const auto add_handler = [&](Channel& channel) {
        channel.pipeline().add_last("audit", std::make_shared<Audit>(), &group);
    };
    Channel& channel =
        sim.connect({.channel = {.water_marks = {1000, 2000}}, .init = add_handler}).channel;
    sim.run();
    executor.shut_down();

    for (int count = 0; count < 3; ++count) {
        sim.step("app write 900");
        sim.on("app", [&] { channel.write(sim.buffer(std::string(900, 'x'))); });
    }
}

}  // namespace highwater::lessons
