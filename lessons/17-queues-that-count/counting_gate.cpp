#include "lessons/17-queues-that-count/incident/slow_login.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_login_gate make_counting_gate
#include "lessons/17-queues-that-count/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void counting_gate(Program& program) { play_slow_login(program.start(), make_login_gate()); }

}  // namespace highwater::lessons
