#include <memory>

#include "lessons/04-encoders/toy_protocol.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void two_encoders(Program& program) {
    using namespace toy;
    sim::Simulation& sim = program.start();
    const auto add_handlers = [](Channel& channel) {
        ChannelPipeline& pipeline = channel.pipeline();
        pipeline.add_last("texts", std::make_shared<TextEncoder>());
        pipeline.add_last("numbers", std::make_shared<NumberEncoder>());
        pipeline.add_last("meter", std::make_shared<FlushMeter>());
    };
    Channel& channel = sim.connect({.init = add_handlers}).channel;

    sim.step("write a Text");
    sim.on("loop", [&] { channel.write(make_ref<Text>("hello")); });

    sim.step("write a Number");
    sim.on("loop", [&] { channel.write(make_ref<Number>(42U)); });

    sim.step("flush");
    sim.on("loop", [&] { channel.flush(); });

    sim.step("write an empty Text");
    sim.on("loop", [&] { channel.write(make_ref<Text>("")); });

    sim.step("flush");
    sim.on("loop", [&] { channel.flush(); });
}

}  // namespace highwater::lessons
