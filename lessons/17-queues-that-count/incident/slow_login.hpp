#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "highwater/sim/simulation.hpp"
#include "highwater/text/fact.hpp"
#include "lessons/17-queues-that-count/exercise/login_gate.hpp"
#include "lessons/harness/note.hpp"

namespace highwater::lessons {

inline constexpr WaterMarks shipping_marks{.low = 1024, .high = 2048};
inline constexpr int batches_in_log = 100;
inline constexpr ByteCount log_batch_size = 1000;

/// Lesson 9's repaired producer: it asks before each write, and goes on at the writability event.
class LogShipper final : public ChannelHandler {
public:
    explicit LogShipper(int batches) : batches_(batches) {}

    void channel_active(ChannelHandlerContext& context) override { ship(context); }
    void channel_writability_changed(ChannelHandlerContext& context) override { ship(context); }

    [[nodiscard]] int written() const { return written_; }

    [[nodiscard]] static std::string text_of(int batch) {
        std::string text = "batch " + std::to_string(batch);
        text.resize(log_batch_size, '.');
        return text;
    }

    /// Called when a batch has been read from the log, and is about to be written.
    std::function<void()> before_write = [] {};

private:
    void ship(ChannelHandlerContext& context) {
        while (context.channel().is_writable() && written_ < batches_) {
            Ref<ByteBuf> batch = context.allocator().direct_buffer(log_batch_size);
            batch->write_string(text_of(written_++));
            before_write();
            context.write_and_flush(std::move(batch));
        }
    }

    int batches_;
    int written_ = 0;
};

inline sim::Connection connect_to_broker(sim::Simulation& sim,
                                         const std::shared_ptr<ChannelHandler>& gate,
                                         const std::shared_ptr<ChannelHandler>& shipper) {
    return sim.connect({.socket = {.send_buffer_size = 4096},
                        .channel = {.water_marks = shipping_marks},
                        .init = [&](Channel& channel) {
                            channel.pipeline().add_last("gate", gate);
                            channel.pipeline().add_last("shipper", shipper);
                        }});
}

/// The broker takes a minute to accept the login, and then reads the whole log.
inline void play_slow_login(sim::Simulation& sim, const std::shared_ptr<ChannelHandler>& gate) {
    const auto shipper = std::make_shared<LogShipper>(batches_in_log);
    Note in_memory("batches in memory");
    const auto note_memory = [&] {
        const ByteCount bytes = sim.live().bytes;
        in_memory.show(text::grouped(bytes) + " B", bytes > shipping_marks.high + log_batch_size);
    };
    shipper->before_write = note_memory;

    sim.step("the gate sends the login, and the shipper begins");
    const sim::Connection broker = connect_to_broker(sim, gate, shipper);

    sim.step("a minute passes, and the broker does not answer");
    sim.peer_read(broker);
    sim.run_for(std::chrono::minutes(1));

    sim.step("the broker accepts the login");
    sim::Simulation::peer_write(broker, welcome_text);
    sim.run();

    sim.step("the broker reads until no more comes");
    while (broker.socket.held() > 0) {
        sim.peer_read(broker);
        sim.run();
        sim.on("loop", note_memory);
    }
}

}  // namespace highwater::lessons
