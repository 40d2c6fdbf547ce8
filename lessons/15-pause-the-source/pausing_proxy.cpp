#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_relay make_pausing_relay
#include "lessons/15-pause-the-source/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void pausing_proxy(Program& program) {
    sim::Simulation& sim = program.start();
    play_download(sim, connect_proxy(sim, make_relay));
}

}  // namespace highwater::lessons
