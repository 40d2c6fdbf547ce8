#include "lessons/harness/note.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void two_captures(Program& program) {
    sim::Simulation& sim = program.start();
    Channel& channel = sim.connect().channel;
    Note copy_note("copied");
    Note borrow_note("borrowed");

    sim.step("write, add two listeners, change the variable, and flush");
    sim.on("loop", [&] {
        int copied = 0;
        int borrowed = 0;
        int attempt = 1;
        const Promise promise = channel.write(sim.buffer("hello"));
        promise.add_listener([attempt, &copied](const Promise&) { copied = attempt; });
        promise.add_listener([&attempt, &borrowed](const Promise&) { borrowed = attempt; });
        attempt = 2;
        channel.flush();  // The listeners run in here.
        copy_note.show(std::to_string(copied));
        borrow_note.show(std::to_string(borrowed));
    });
}

}  // namespace highwater::lessons
