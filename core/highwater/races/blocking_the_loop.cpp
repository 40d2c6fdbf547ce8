// A reply of three rows, produced on the event loop itself.

#include <memory>
#include <string>
#include <vector>

#include "highwater/races/catalogue.hpp"
#include "highwater/races/signal.hpp"

namespace highwater::races {
namespace {

std::vector<std::string> rows() {
    return {std::string(3000, 'a'), std::string(3000, 'b'), "end of rows"};
}

/// `reply` runs on the loop when the request arrives.
template <typename Handler>
void serve(sim::World& world, const std::shared_ptr<Handler>& handler,
           const std::function<void(Channel&)>& reply) {
    const sim::Connection connection = world.connect({
        .socket = {.send_buffer_size = 2048},
        .channel = {.water_marks = {1024, 2048}},
        .init = [&](Channel& channel) { channel.pipeline().add_last("reply", handler); },
    });
    world.spawn("request",
                [&] { connection.channel.loop().execute([&] { reply(connection.channel); }); });
    world.add_reader(connection);
    world.run();
    world.check_order(connection, rows());
}

/// Writes while the channel is writable, and then returns to the loop.
class Pump final : public ChannelHandler {
public:
    explicit Pump(sim::World& world) : world_(world) {}

    void pump(Channel& channel) {
        // The index moves on before the write, since the write can call this again.
        while (next_ < rows_.size() && channel.is_writable()) {
            channel.write_and_flush(world_.buffer(rows_[next_++]));
        }
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        pump(context.channel());
    }

private:
    sim::World& world_;
    std::vector<std::string> rows_ = rows();
    std::size_t next_ = 0;
};

}  // namespace

// This wait would be right on any other thread. But only the loop can drain the channel and send
// the signal, and it is the loop that waits. Every other channel on it stalls too.
void blocking_the_loop(sim::World& world) {
    const auto signal = std::make_shared<Signal>(world);
    serve(world, signal, [&](Channel& channel) {
        for (const std::string& row : rows()) {
            channel.write_and_flush(world.buffer(row));
            sim::Lock lock(signal->mutex);
            while (!channel.is_writable()) {
                signal->changed.wait(lock);
            }
        }
    });
}

void blocking_the_loop_fixed(sim::World& world) {
    const auto pump = std::make_shared<Pump>(world);
    serve(world, pump, [&](Channel& channel) { pump->pump(channel); });
}

}  // namespace highwater::races
