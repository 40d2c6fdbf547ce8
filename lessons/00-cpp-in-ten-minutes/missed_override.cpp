#include <memory>

#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
class JavaNamedFlusher : public ChannelHandler {
public:
    void channelReadComplete(ChannelHandlerContext& context) { context.flush(); }
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace

void missed_override(Program& program) {
    sim::Simulation& sim = program.start();
    const sim::Connection connection = sim.connect({.init = [](Channel& channel) {
        channel.pipeline().add_last("flusher", std::make_shared<JavaNamedFlusher>());
    }});

    sim.step("write five bytes");
    sim.on("loop", [&] { connection.channel.write(sim.buffer("hello")); });

    sim.step("the peer sends something, and the channel reads it");
    sim::Simulation::peer_write(connection, "ping");
    sim.run();
}

}  // namespace highwater::lessons
