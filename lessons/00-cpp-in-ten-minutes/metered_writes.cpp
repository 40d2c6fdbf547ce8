#include "lessons/00-cpp-in-ten-minutes/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)
#include "lessons/harness/note.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void metered_writes(Program& program) {
    sim::Simulation& sim = program.start();
    Note reported("reported");
    const auto add_meter = [&](Channel& channel) {
        channel.pipeline().add_last("meter", make_byte_meter([&](ByteCount total) {
                                        reported.show(std::to_string(total));
                                    }));
    };
    Channel& channel = sim.connect({.init = add_meter}).channel;

    sim.step("write 100 bytes and 200 bytes");
    sim.on("loop", [&] {
        reported.show("nothing yet");
        channel.write(sim.buffer(std::string(100, 'a')));
        channel.write(sim.buffer(std::string(200, 'b')));
    });

    sim.step("flush");
    sim.on("loop", [&] { channel.flush(); });
}

}  // namespace highwater::lessons
