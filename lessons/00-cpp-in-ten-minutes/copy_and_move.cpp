#include <utility>

#include "lessons/harness/note.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void copy_and_move(Program& program) {
    sim::Simulation& sim = program.start();
    Channel& channel = sim.connect().channel;
    Ref<ByteBuf> kept = sim.buffer("first");
    Ref<ByteBuf> given = sim.buffer("second");
    Note kept_note("kept");
    Note given_note("given");
    const auto describe = [](const Ref<ByteBuf>& buffer) {
        return buffer != nullptr ? "reference count " + std::to_string(buffer->ref_count())
                                 : "nullptr";
    };
    const auto look = [&] {
        kept_note.show(describe(kept));
        given_note.show(describe(given));
    };

    sim.step("two variables hold a buffer each");
    sim.on("loop", look);

    sim.step("write a copy of one, and move the other");
    sim.on("loop", [&] {
        channel.write(kept);
        channel.write(std::move(given));
        look();
    });
}

}  // namespace highwater::lessons
