#include "lessons/14-failing-and-closing/incident/statement.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

// The starter, as timed_download.cpp names it.
std::shared_ptr<ChannelHandler> make_timed_download(Parts parts, Report report);

void missing_part(Program& program) {
    sim::Simulation& sim = program.start();
    sim.step("a fast client connects for 4 parts, of which the second cannot be encoded");
    statement::connect(sim, make_timed_download(statement::parts(4, 2), [](const Cause&) {}), 4096);
}

}  // namespace highwater::lessons
