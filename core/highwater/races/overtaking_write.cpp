// Each frame on a connection carries the next number, and the peer insists on their order. A worker
// sends one frame, and the loop another when it is asked for a heartbeat.

#include <string>

#include "highwater/races/catalogue.hpp"
#include "highwater/sim/sync.hpp"

namespace highwater::races {
namespace {

Ref<ByteBuf> frame(sim::World& world, int number) {
    return world.buffer("frame " + std::to_string(number) + ";");
}

}  // namespace

// The lock orders the calls. But the worker's call only queues a task, while the loop's call goes
// straight to the outbound buffer, ahead of all that is queued.
void overtaking_write(sim::World& world) {
    const sim::Connection connection = world.connect();
    sim::Mutex mutex(world);
    int last_number = 0;
    const auto send_next = [&] {
        const sim::Lock lock(mutex);
        connection.channel.write_and_flush(frame(world, ++last_number));
    };

    world.spawn("worker", send_next);
    world.spawn("heartbeat", [&] { connection.channel.loop().execute(send_next); });
    world.run();
    world.check_order(connection, {"frame 1;", "frame 2;"});
}

// One thread numbers and writes, so there is one order, and no lock.
void overtaking_write_fixed(sim::World& world) {
    const sim::Connection connection = world.connect();
    int last_number = 0;
    const auto send_next = [&] {
        connection.channel.loop().execute(
            [&] { connection.channel.write_and_flush(frame(world, ++last_number)); });
    };

    world.spawn("worker", send_next);
    world.spawn("heartbeat", send_next);
    world.run();
    world.check_order(connection, {"frame 1;", "frame 2;"});
}

}  // namespace highwater::races
