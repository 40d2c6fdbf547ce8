#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_relay make_greedy_relay
#include "lessons/15-pause-the-source/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void greedy_proxy(Program& program) {
    sim::Simulation& sim = program.start();
    play_download(sim, connect_proxy(sim, make_relay));
}

}  // namespace highwater::lessons
