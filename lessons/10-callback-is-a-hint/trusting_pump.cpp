#include "lessons/10-callback-is-a-hint/incident/large_order.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_pump make_trusting_pump
#include "lessons/10-callback-is-a-hint/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void trusting_pump(Program& program) { play_large_order(program.start(), make_pump); }

}  // namespace highwater::lessons
