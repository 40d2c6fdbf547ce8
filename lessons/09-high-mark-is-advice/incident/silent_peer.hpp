#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "highwater/sim/simulation.hpp"
#include "lessons/09-high-mark-is-advice/exercise/export.hpp"
#include "lessons/harness/note.hpp"

namespace highwater::lessons {

inline constexpr WaterMarks export_marks{.low = 1024, .high = 2048};
inline constexpr int rows_in_export = 100;

inline sim::Connection connect_for_export(sim::Simulation& sim,
                                          const std::shared_ptr<ChannelHandler>& handler) {
    return sim.connect(
        {.socket = {.send_buffer_size = 4096},
         .channel = {.water_marks = export_marks},
         .init = [&](Channel& channel) { channel.pipeline().add_last("export", handler); }});
}

/// A client asks for the table, reads nothing for a minute, and then reads it all.
inline void play_silent_peer(sim::Simulation& sim,
                             const std::function<std::shared_ptr<ChannelHandler>(Rows&)>& make) {
    Rows rows(sim.allocator(), rows_in_export);
    const auto of_all = [](ByteCount count) {
        return std::to_string(count) + " of " + std::to_string(rows_in_export);
    };
    Note fetched("rows fetched");
    rows.before_fetch = [&] { fetched.show(of_all(rows.fetched() + 1)); };
    sim.step("a client connects, and the export begins");
    const sim::Connection client = connect_for_export(sim, make(rows));

    sim.step("a minute passes, and the client reads nothing");
    sim.run_for(std::chrono::minutes(1));

    sim.step("the client reads what has arrived");
    sim.peer_read(client);
    sim.run();

    sim.step("the client reads until no more comes");
    while (client.socket.held() > 0) {
        sim.peer_read(client);
        sim.run();
    }
    const ByteCount received = client.socket.sent() / Rows::row_size;
    sim.on("loop", [&] {
        Note("rows that the client got").show(of_all(received), received < rows_in_export);
    });
}

}  // namespace highwater::lessons
