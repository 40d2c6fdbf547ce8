#pragma once

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "lessons/12-who-goes-first/exercise/client.hpp"
#include "lessons/harness/cues.hpp"
#include "lessons/harness/note.hpp"

// The program that the chapter plays and the tests search.
namespace highwater::lessons::cache {

using MakeClient = std::unique_ptr<Client> (*)(sim::World& world, Channel& channel);

/// A thread and the commands that it sends. That of "timer" has the event loop send them.
struct Sender {
    std::string thread;
    std::vector<std::string> commands;
};

/// Tells the reader whose reply each ticket gets: the cache answers in the order of the wire.
class TicketNotes {
public:
    void update(const std::multimap<int, std::string>& by_ticket, const std::string& wire) {
        std::istringstream arrived(wire);
        for (const auto& [ticket, command] : by_ticket) {
            const std::string own = command.substr(0, command.find(';'));
            const std::string name = "ticket " + std::to_string(ticket) + ", for " + own;
            Note& note = notes_.try_emplace(name, name).first->second;
            if (std::string sent; std::getline(arrived, sent, ';') && !arrived.eof()) {
                note.show("gets the reply to " + sent, sent != own);
            } else {
                note.show("waits");
            }
        }
    }

private:
    std::map<std::string, Note> notes_;
};

inline sim::Program program(MakeClient make, const std::vector<Sender>& senders) {
    return [make, senders](sim::World& world) {
        const sim::Connection connection = world.connect({.socket = {.send_buffer_size = 32}});
        const std::unique_ptr<Client> client = make(world, connection.channel);
        std::multimap<int, std::string> by_ticket;
        TicketNotes notes;
        const auto note_tickets = [&] {
            if (trace::enabled()) {
                notes.update(by_ticket, connection.socket.accepted_bytes());
            }
        };
        connection.socket.on_call = [&](const sim::SocketCall&) { note_tickets(); };
        for (const Sender& sender : senders) {
            const auto send_all = [&] {
                for (const std::string& command : sender.commands) {
                    by_ticket.emplace(client->send(world.buffer(command)), command);
                    note_tickets();
                }
            };
            world.spawn(sender.thread, [&, send_all] {
                sender.thread == "timer" ? connection.channel.loop().execute(send_all) : send_all();
            });
        }
        world.run();
        connection.socket.on_call = nullptr;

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
