#include <memory>

#include "lessons/04-encoders/toy_protocol.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void misplaced_encoder(Program& program) {
    using namespace toy;
    sim::Simulation& sim = program.start();
    const auto add_handlers = [](Channel& channel) {
        ChannelPipeline& pipeline = channel.pipeline();
        pipeline.add_last("service", std::make_shared<Service>());
        pipeline.add_last("texts", std::make_shared<TextEncoder>());
    };
    Channel& channel = sim.connect({.init = add_handlers}).channel;

    sim.step("the channel writes and flushes a Text");
    sim.on("loop", [&] { channel.write_and_flush(make_ref<Text>("hello")); });

    sim.step("a request arrives, and the service answers through its context");
    sim.on("loop", [&] { channel.pipeline().head().fire_channel_read(sim.buffer("hi")); });
}

}  // namespace highwater::lessons
