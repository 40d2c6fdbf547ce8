#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/sim/outcome.hpp"
#include "highwater/sim/simulation.hpp"

namespace highwater::sim {

class Referee;

/// A simulation whose threads really run side by side, in an order that somebody else chooses. A
/// program sets its world up, runs it, and checks what came of it:
///
///     void program(World& world) {
///         const Connection connection = world.connect();
///         world.spawn("worker", [&] { connection.channel.write_and_flush(world.buffer("a")); });
///         world.run();
///         world.check(connection.socket.accepted_bytes() == "a", "the write never arrived");
///     }
///
/// It is called once for each schedule, so it must keep no state between calls. Its threads may
/// block only in sync.hpp's classes, Promise::await and sleep(): anything else hangs the search.
class World {
public:
    /// The event loop is a thread of the world from the start.
    World(const Release& release, trace::Recorder& recorder, Referee& referee);

    // Setting up

    Connection connect(const ConnectionOptions& options = {}) {
        return simulation_.connect(options);
    }
    /// A peer that reads, up to `bytes` a turn. Without one, the peer has stalled.
    void add_reader(const Connection& connection, ByteCount bytes = unlimited,
                    std::string name = "peer");
    /// An executor for handlers, with a thread of its own.
    EventExecutor& add_executor(const std::string& name);
    void spawn(const std::string& name, std::function<void()> body);

    /// Returns when no thread can go on, or the run was stopped. All threads have ended by then.
    void run();

    // For the threads

    /// Lets other threads in before an access to the program's own shared data.
    /// `action` completes "the thread ...".
    void turn(std::string_view action,
              std::source_location where = std::source_location::current());
    /// Time passes only when no thread can run, so a sleep is always reported as a finding.
    void sleep(Nanoseconds duration, std::source_location where = std::source_location::current());

    // Checking, during the run or after it. Only the first finding counts.

    void check(bool holds, std::string_view complaint);
    /// The socket must have taken each of `pieces` once, in this order; others may lie between.
    void check_order(const Connection& connection, const std::vector<std::string>& pieces);

    [[nodiscard]] Ref<ByteBuf> buffer(std::string_view text) const {
        return simulation_.buffer(text);
    }
    [[nodiscard]] Simulation& simulation() { return simulation_; }
    /// Internal.
    [[nodiscard]] Referee& referee() const { return referee_; }

private:
    void serve(SteppedLoop& executor);
    [[nodiscard]] bool has_ready_socket() const;
    [[nodiscard]] bool advance_to_next_timer();
    void check_counts();

    Simulation simulation_;
    Referee& referee_;
};

using Program = std::function<void(World&)>;

/// Internal: one run of `program` in a fresh world.
[[nodiscard]] Outcome play(const Program& program, const Release& release,
                           trace::Recorder& recorder, Referee& referee);

}  // namespace highwater::sim
