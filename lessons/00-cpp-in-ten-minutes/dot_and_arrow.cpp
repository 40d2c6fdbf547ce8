#include "highwater/channel/outbound_buffer.hpp"
#include "lessons/harness/note.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void dot_and_arrow(Program& program) {
    sim::Simulation& sim = program.start();
    Channel& channel = sim.connect().channel;
    Note pointer("outbound");
    Note count("pending");
    const auto look = [&] {
        const ChannelOutboundBuffer* outbound = channel.outbound_buffer();
        ByteCount pending = 0;
        if (outbound != nullptr) {
            pending = outbound->total_pending_write_bytes();
        }
        pointer.show(outbound != nullptr ? "an address" : "nullptr");
        count.show(std::to_string(pending));
    };

    sim.step("write five bytes, and look");
    sim.on("loop", [&] {
        channel.write(sim.buffer("hello"));
        look();
    });

    sim.step("close the channel, and look again");
    sim.on("loop", [&] {
        channel.close();
        look();
    });
}

}  // namespace highwater::lessons
