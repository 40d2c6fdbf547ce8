#include <chrono>

#include "lessons/17-queues-that-count/incident/hasty_gate.hpp"
#include "lessons/17-queues-that-count/incident/slow_login.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void unflushed_batches(Program& program) {
    sim::Simulation& sim = program.start();
    sim.step("the shipper writes and flushes until the channel is unwritable");
    const sim::Connection broker = connect_to_broker(sim, std::make_shared<HastyGate>(),
                                                     std::make_shared<LogShipper>(batches_in_log));
    sim.run();

    sim.step("the broker accepts the login");
    sim::Simulation::peer_write(broker, welcome_text);
    sim.run();

    sim.step("an hour passes");
    sim.run_for(std::chrono::hours(1));
}

}  // namespace highwater::lessons
