#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "highwater/sim/simulation.hpp"
#include "lessons/15-pause-the-source/exercise/relay.hpp"

namespace highwater::lessons {

inline constexpr WaterMarks proxy_marks{.low = 1024, .high = 2048};
inline constexpr int bytes_in_a_read = 1024;
inline constexpr int reads_in_a_download = 200;

using RelayMaker = std::function<std::shared_ptr<ChannelHandler>(Channel& other)>;

struct Proxied {
    sim::Connection client;
    sim::Connection origin;
};

inline Proxied connect_proxy(sim::Simulation& sim, const RelayMaker& make,
                             WaterMarks marks = proxy_marks) {
    const auto connect = [&](const char* name) {
        return sim.connect(
            {.socket = {.send_buffer_size = 4096, .receive_buffer_size = 4096},
             .channel = {
                 .water_marks = marks, .max_bytes_per_read = bytes_in_a_read, .name = name}});
    };
    const Proxied pair{.client = connect("to the client"), .origin = connect("from the origin")};
    sim.on(sim::Simulation::loop_thread, [&] {
        pair.client.channel.pipeline().add_last("relay", make(pair.origin.channel));
        pair.origin.channel.pipeline().add_last("relay", make(pair.client.channel));
    });
    return pair;
}

/// Bytes enough for that many reads, of which no two are alike.
inline std::string file_of(int reads) {
    std::string file;
    for (int read = 0; read < reads; ++read) {
        file += "part " + std::to_string(read);
        file.resize(static_cast<std::size_t>(read + 1) * bytes_in_a_read, '.');
    }
    return file;
}

/// The loop serves its sockets until none is ready. No time passes, so no timer runs.
inline void settle(sim::Simulation& sim) { sim.run_for(Nanoseconds::zero()); }

/// The origin sends a file. The client reads nothing for a minute, and then reads it all.
inline void play_download(sim::Simulation& sim, const Proxied& pair) {
    const auto& [client, origin] = pair;
    sim.step("the origin sends 200 KiB, and the client reads nothing for a minute");
    sim::Simulation::peer_write(origin, file_of(reads_in_a_download));
    sim.run_for(std::chrono::minutes(1));

    sim.step("the client reads what has arrived");
    sim.peer_read(client);
    settle(sim);

    sim.step("the client reads until no more comes");
    while (client.socket.held() > 0) {
        sim.peer_read(client);
        settle(sim);
    }
}

}  // namespace highwater::lessons
