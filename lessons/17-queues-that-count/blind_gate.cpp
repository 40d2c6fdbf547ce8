#include "lessons/17-queues-that-count/incident/slow_login.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_login_gate make_blind_gate
#include "lessons/17-queues-that-count/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void blind_gate(Program& program) { play_slow_login(program.start(), make_login_gate()); }

}  // namespace highwater::lessons
