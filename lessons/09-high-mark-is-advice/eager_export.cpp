#include "lessons/09-high-mark-is-advice/incident/silent_peer.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_export make_eager_export
#include "lessons/09-high-mark-is-advice/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void eager_export(Program& program) { play_silent_peer(program.start(), make_export); }

}  // namespace highwater::lessons
