#include "lessons/12-who-goes-first/incident/cache_client.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_client make_locked_client
#include "lessons/12-who-goes-first/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void locked_client(Program& program) { program.show(cache::play_heartbeat(make_client)); }

}  // namespace highwater::lessons
