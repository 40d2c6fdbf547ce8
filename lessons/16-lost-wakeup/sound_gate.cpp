#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_gate make_sound_gate
#define losing_schedule sound_schedule
#include "lessons/16-lost-wakeup/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void sound_gate(Program& program) {
    program.show(with_ending(proxy::play(make_gate, {}, "begins to wait")));
}

}  // namespace highwater::lessons
