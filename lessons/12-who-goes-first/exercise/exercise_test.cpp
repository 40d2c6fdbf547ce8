#include <gtest/gtest.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "highwater/sim/referee.hpp"
#include "highwater/trace/thread_scope.hpp"
#include "lessons/12-who-goes-first/exercise/client.hpp"
#include "lessons/harness/schedules.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr ByteCount roomy_socket = 1 << 30;

using Commands = std::vector<std::string>;

Commands numbered(const std::string& verb, std::int64_t count) {
    Commands commands;
    for (std::int64_t number = 1; number <= count; ++number) {
        commands.push_back(verb + " " + std::to_string(number) + ";");
    }
    return commands;
}

/// One connection, its client, and the tickets that this has given out.
class Line {
public:
    explicit Line(sim::World& world, ByteCount socket_size = roomy_socket)
        : world_(world),
          connection_(world.connect({.socket = {.send_buffer_size = socket_size},
                                     .channel = {.water_marks = {.low = 1024, .high = 2048}}})),
          client_(make_client(world, connection_.channel)) {
        world.referee().pauses_after_unlock = true;
        connection_.socket.on_call = [this](const sim::SocketCall&) {
            world_.check(world_.simulation().now() == peer_woke_at_,
                         "a command was held back until a timer ran");
        };
    }

    void send(const std::string& command) {
        ++unreturned_;
        by_ticket_.emplace(client_->send(world_.buffer(command)), command);
        --unreturned_;
    }

    /// The thread sends the commands itself.
    void send_from(const std::string& thread, const Commands& commands) {
        world_.spawn(thread, [this, commands] { send_all(commands); });
    }

    /// The thread queues one task, in which the executor sends them.
    void send_by_task(const std::string& thread, const Commands& commands,
                      EventExecutor& executor) {
        world_.spawn(thread, [this, commands, &executor] {
            executor.execute([this, commands] { send_all(commands); });
        });
    }

    void send_from_loop(const std::string& thread, const Commands& commands) {
        send_by_task(thread, commands, connection_.channel.loop());
    }

    /// Time passes only when no thread can run, so every send has had its chance by then.
    void wake_peer_after(Nanoseconds silence) {
        world_.simulation().on("loop", [&] {
            connection_.channel.loop().schedule(silence, [this, silence] {
                world_.check(unreturned_ == 0, "send() did not return while the peer was silent");
                peer_woke_at_ = silence;
                connection_.socket.set_send_buffer_size(roomy_socket);
            });
        });
    }

    void check_the_wire() const {
        world_.check(unreturned_ == 0, "a call of send() threw, or never returned");
        Commands in_order;
        std::string wire;
        for (const auto& [ticket, command] : by_ticket_) {
            in_order.push_back(command);
            wire += command;
            if (ticket != std::ssize(in_order)) {
                world_.check(false, "one of " + std::to_string(by_ticket_.size()) + " tickets is " +
                                        std::to_string(ticket) + ", where " +
                                        std::to_string(in_order.size()) + " is due");
            }
        }
        if (wire == connection_.socket.accepted_bytes()) {
            return;
        }
        if (std::set(in_order.begin(), in_order.end()).size() == in_order.size()) {
            world_.check_order(connection_, in_order);
        }
        world_.check(false, "the socket did not take each command once, in ticket order");
    }

private:
    void send_all(const Commands& commands) {
        for (const std::string& command : commands) {
            send(command);
        }
    }

    sim::World& world_;
    sim::Connection connection_;
    std::unique_ptr<Client> client_;
    std::multimap<int, std::string> by_ticket_;
    int unreturned_ = 0;
    Nanoseconds peer_woke_at_{0};
};

/// A program of one Line, on which `cast` sets the senders up.
sim::Program with_senders(const std::function<void(sim::World&, Line&)>& cast,
                          ByteCount socket_size = roomy_socket) {
    return [cast, socket_size](sim::World& world) {
        Line line(world, socket_size);
        cast(world, line);
        world.run();
        line.check_the_wire();
    };
}

std::string advice(const sim::Finding& finding) {
    const auto says = [&](const char* words) {
        return finding.summary.find(words) != std::string::npos;
    };
    if (says("overtook")) {
        return "All commands must take the same road. A write on the event loop goes straight into "
               "the outbound buffer, ahead of the writes that are still in the task queue. And a "
               "command must get its ticket and its place in the queue without letting go of the "
               "lock in between.";
    }
    if (says("tickets is")) {
        return "Each client gives out 1, 2, 3 and so on, for as far as an int goes.";
    }
    if (says("threw")) {
        return "send() must return a ticket on every thread, the event loop too.";
    }
    if (finding.kind == sim::FindingKind::count_not_zero) {
        return "Every command must be flushed.";
    }
    if (finding.kind == sim::FindingKind::broken_order || says("each command once")) {
        return "Every command that gets a ticket must be sent, exactly once.";
    }
    if (finding.kind == sim::FindingKind::never_ends) {
        return "Neither send() nor a task that queues itself may ask again and again: queue the "
               "write once, and return.";
    }
    return "send() may not wait for the loop, the peer or the clock, nor leave its command to a "
           "timer. Queue the write, and return.";
}

TEST(Tickets, OneWorkerKeepsItsOwnOrder) {
    const auto cast = [](sim::World&, Line& line) {
        line.send_from("worker", {"GET alice;", "GET bob;"});
    };
    expect_under_every_schedule(with_senders(cast), 1, advice);
}

TEST(Tickets, TwoWorkersKeepTicketOrder) {
    const auto cast = [](sim::World&, Line& line) {
        line.send_from("worker", {"GET alice;"});
        line.send_from("other", {"GET bob;"});
    };
    expect_under_every_schedule(with_senders(cast), 1, advice);
}

TEST(Tickets, TheLoopKeepsItsOwnOrder) {
    const auto cast = [](sim::World&, Line& line) {
        line.send_from_loop("timer", {"PING;", "INFO;"});
    };
    expect_under_every_schedule(with_senders(cast), 2, advice);
}

TEST(Tickets, TwoTasksOfTheLoopMayHaveAWorkerBetweenThem) {
    const auto cast = [](sim::World&, Line& line) {
        line.send_from_loop("timer", {"PING;"});
        line.send_from("worker", {"GET alice;"});
        line.send_from_loop("handler", {"INFO;"});
    };
    expect_under_every_schedule(with_senders(cast), 0, advice);
}

TEST(Tickets, AnotherEventLoopMaySendToo) {
    const auto cast = [](sim::World& world, Line& line) {
        line.send_by_task("handler", {"GET alice;"}, world.add_executor("other-loop"));
        line.send_from_loop("timer", {"PING;"});
    };
    expect_under_every_schedule(with_senders(cast), 0, advice);
}

TEST(Tickets, EqualCommandsAreEachSent) {
    const auto count = static_cast<std::size_t>(any_between(3, 6));
    const auto cast = [count](sim::World&, Line& line) {
        line.send_from_loop("timer", Commands(count, "PING;"));
        line.send_from("worker", Commands(count, "GET alice;"));
    };
    expect_under_every_schedule(with_senders(cast), 0, advice);
}

TEST(Tickets, ALargeCommandTakesTheSameRoad) {
    const std::string value(static_cast<std::size_t>(any_between(1'100'000, 1'200'000)), 'v');
    const auto cast = [&](sim::World&, Line& line) {
        line.send_from_loop("timer", {"PING;", "SET a " + value + ";", "INFO;"});
        line.send_from("worker", {"GET bob;", "SET b " + value + ";", "GET alice;"});
    };
    expect_under_some_schedules(with_senders(cast), 2, advice);
}

TEST(Tickets, EachClientHasTicketsOfItsOwn) {
    const auto program = [](sim::World& world) {
        Line first(world);
        Line second(world);
        first.send_from("worker", {"GET alice;", "GET bob;"});
        second.send_from("other", {"GET carol;"});
        first.send_from_loop("timer", {"PING;"});
        second.send_from_loop("handler", {"INFO;", "TIME;"});
        world.run();
        first.check_the_wire();
        second.check_the_wire();
    };
    expect_under_some_schedules(program, 20, advice);
}

TEST(Tickets, ASilentPeerHoldsUpNoSender) {
    const std::int64_t count = any_between(30, 40);
    const std::chrono::days silence(any_between(60, 400));
    const auto cast = [&](sim::World&, Line& line) {
        line.send_from("worker", numbered("GET " + std::string(100, 'k'), count));
        line.send_from_loop("timer", numbered("PING", count));
        line.wake_peer_after(silence);
    };
    expect_under_some_schedules(with_senders(cast, /*socket_size=*/32), 3, advice);
}

TEST(Tickets, HundredsOfCommandsMayQueueUp) {
    const std::int64_t count = any_between(260, 300);
    const auto cast = [&](sim::World&, Line& line) {
        line.send_from_loop("timer", numbered("PING", 20));
        line.send_from("worker", numbered("GET", count));
    };
    expect_under_some_schedules(with_senders(cast), 0, advice);
}

TEST(Tickets, TheTicketsDoNotRunOut) {
    const std::int64_t count = any_between(33'000, 34'000);
    const auto cast = [&](sim::World& world, Line& line) {
        world.simulation().on("loop", [&] {
            const trace::ThreadScope unrecorded(nullptr, "loop");
            for (std::int64_t sent = 0; sent < count; ++sent) {
                line.send("PING;");
            }
            world.simulation().run();
        });
    };
    expect_under_some_schedules(with_senders(cast), 0, advice);
}

TEST(Tickets, AHeartbeatNeitherOvertakesNorIsOvertaken) {
    const auto cast = [](sim::World&, Line& line) {
        line.send_from_loop("timer", {"PING;"});
        line.send_from("worker", {"GET alice;"});
    };
    expect_under_every_schedule(with_senders(cast), 2, advice);
}

}  // namespace
}  // namespace highwater::lessons
