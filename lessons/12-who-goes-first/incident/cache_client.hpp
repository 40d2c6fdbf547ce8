#pragma once

#include <map>
#include <string>
#include <vector>

#include "lessons/12-who-goes-first/exercise/client.hpp"
#include "lessons/harness/cues.hpp"

// The program that the chapter plays and the tests search.
namespace highwater::lessons::cache {

using MakeClient = std::unique_ptr<Client> (*)(sim::World& world, Channel& channel);

/// A thread and the commands that it sends. That of "timer" has the event loop send them.
struct Sender {
    std::string thread;
    std::vector<std::string> commands;
};

inline sim::Program program(MakeClient make, const std::vector<Sender>& senders) {
    return [make, senders](sim::World& world) {
        const sim::Connection connection = world.connect({.socket = {.send_buffer_size = 32}});
        const std::unique_ptr<Client> client = make(world, connection.channel);
        std::multimap<int, std::string> by_ticket;
        for (const Sender& sender : senders) {
            const auto send_all = [&] {
                for (const std::string& command : sender.commands) {
                    by_ticket.emplace(client->send(world.buffer(command)), command);
                }
            };
            world.spawn(sender.thread, [&, send_all] {
                sender.thread == "timer" ? connection.channel.loop().execute(send_all) : send_all();
            });
        }
        world.run();

        std::vector<std::string> wanted;
        for (const auto& [ticket, command] : by_ticket) {
            wanted.push_back(command);
            world.check(ticket == std::ssize(wanted), "the tickets do not run 1, 2, 3");
        }
        world.check_order(connection, wanted);
    };
}

/// The heartbeat is due. Before the loop gets to it, a worker sends a command.
inline trace::Trace play_heartbeat(MakeClient make) {
    const std::vector<Sender> senders{{"timer", {"PING;"}}, {"worker", {"GET alice;"}}};
    return with_ending(play_cues(program(make, senders), {{"timer"}, {"worker"}, {"loop"}}));
}

}  // namespace highwater::lessons::cache
