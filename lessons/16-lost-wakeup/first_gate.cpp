#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_gate make_first_gate
#define losing_schedule first_schedule
#include "lessons/16-lost-wakeup/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void first_gate(Program& program) { program.show(with_ending(proxy::play(make_gate))); }

}  // namespace highwater::lessons
