// A worker flushes a row, writes the short header of the next, and waits for room. It has flushed
// all but the header, so the count is sure to fall below the low mark. And so it does.

#include <memory>
#include <string>

#include "highwater/races/catalogue.hpp"
#include "highwater/races/signal.hpp"

namespace highwater::races {
namespace {

enum class BeforeWaiting : bool { nothing, flush };

void send_two_rows(sim::World& world, BeforeWaiting before_waiting) {
    const auto signal = std::make_shared<Signal>(world);
    const sim::Connection connection = world.connect({
        .channel = {.water_marks = {1024, 2048}},
        .init = [&](Channel& channel) { channel.pipeline().add_last("signal", signal); },
    });
    Channel& channel = connection.channel;
    const std::string first_row(1900, 'r');  // Alone it stays below the high mark.
    const std::string header(200, 'h');
    const std::string second_row = "the last row";

    world.spawn("worker", [&] {
        channel.write_and_flush(world.buffer(first_row));
        channel.write(world.buffer(header));
        sim::Lock lock(signal->mutex);
        while (!channel.is_writable()) {
            if (before_waiting == BeforeWaiting::flush) {
                channel.flush();
            }
            signal->changed.wait(lock);
        }
        channel.write_and_flush(world.buffer(second_row));
    });
    world.run();
    world.check_order(connection, {first_row, header, second_row});
}

}  // namespace

// The header takes the count above the high mark, and only then does the worker set the bit. If the
// loop sends the row in between, the bit comes after the refund that should have cleared it. The
// next refund would do, but that is the header's, and a plain write does not wake the loop.
void stuck_unwritable(sim::World& world) { send_two_rows(world, BeforeWaiting::nothing); }

// The race is Netty's, and is still there. But a flush wakes the loop, whose refund mends the word.
void stuck_unwritable_fixed(sim::World& world) { send_two_rows(world, BeforeWaiting::flush); }

}  // namespace highwater::races
