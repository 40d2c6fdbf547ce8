#include "lessons/09-high-mark-is-advice/incident/silent_peer.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_export make_paced_export
#include "lessons/09-high-mark-is-advice/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void paced_export(Program& program) { play_silent_peer(program.start(), make_export); }

}  // namespace highwater::lessons
