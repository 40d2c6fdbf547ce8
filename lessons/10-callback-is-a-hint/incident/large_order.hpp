#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "highwater/sim/simulation.hpp"
#include "lessons/10-callback-is-a-hint/exercise/pump.hpp"
#include "lessons/harness/note.hpp"

namespace highwater::lessons {

inline constexpr WaterMarks pump_marks{.low = 1024, .high = 2048};

inline sim::Connection connect_pump(sim::Simulation& sim,
                                    const std::shared_ptr<ChannelHandler>& pump) {
    return sim.connect(
        {.socket = {.send_buffer_size = 4096},
         .channel = {.water_marks = pump_marks},
         .init = [&](Channel& channel) { channel.pipeline().add_last("pump", pump); }});
}

/// Adds orders A, B, C... with bodies of these sizes, and tells the pump. A's header is all 'A' and
/// its body all 'a'. Returns the bytes that should then be sent.
inline std::string place_orders(sim::Simulation& sim, Channel& channel, Outbox& outbox,
                                const std::vector<std::size_t>& body_sizes,
                                std::size_t header_size = 8) {
    std::string all;
    for (std::size_t index = 0; index < body_sizes.size(); ++index) {
        const std::string header(header_size, static_cast<char>('A' + index));
        const std::string body(body_sizes[index], static_cast<char>('a' + index));
        outbox.push(header, body);
        all.append(header).append(body);
    }
    sim.on("loop", [&] { channel.pipeline().head().fire_user_event_triggered(OutboxFilled{}); });
    return all;
}

/// Tells the reader which orders are left, and which messages each written one has become.
class OrderNotes {
public:
    OrderNotes(Outbox& outbox, std::string letters) : left_(std::move(letters)) {
        outbox.on_peek = [this](const std::string& header) { note_written(header.front()); };
        outbox.on_pop = [this] { note_left(left_.substr(1)); };
    }

private:
    void note_written(char letter) {
        note_left(left_);
        const std::size_t header = 2 * written_.size() + 1;
        list_ += std::string(list_.empty() ? "" : ", ") + letter + " (m" + std::to_string(header) +
                 "–m" + std::to_string(header + 1) + ")";
        is_amiss_ |= !written_.empty() && letter != written_.back() + 1;
        written_ += letter;
        written_note_.show(list_, is_amiss_);
    }

    void note_left(std::string letters) {
        left_ = std::move(letters);
        std::string spaced;
        for (const char letter : left_) {
            spaced += std::string(spaced.empty() ? "" : ", ") + letter;
        }
        left_note_.show(spaced.empty() ? "empty" : spaced);
    }

    std::string left_;
    std::string written_;
    std::string list_;
    bool is_amiss_ = false;
    Note left_note_{"outbox"};
    Note written_note_{"orders written"};
};

/// Four orders, of which the second is larger than the high mark.
inline void play_large_order(sim::Simulation& sim,
                             const std::function<std::shared_ptr<ChannelHandler>(Outbox&)>& make) {
    Outbox outbox(sim.allocator());
    OrderNotes notes(outbox, "ABCD");
    const sim::Connection warehouse = connect_pump(sim, make(outbox));

    sim.step("four orders arrive: A of 100 bytes, B of 3000, C of 200 and D of 300");
    place_orders(sim, warehouse.channel, outbox, {100, 3000, 200, 300});

    sim.step("the warehouse reads until no more comes");
    while (warehouse.socket.held() > 0) {
        sim.peer_read(warehouse);
        sim.run();
    }

    sim.step("the outbox is empty, and the warehouse has all that it will ever get");
}

}  // namespace highwater::lessons
