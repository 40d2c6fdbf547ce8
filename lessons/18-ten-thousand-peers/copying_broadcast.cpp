#include "lessons/18-ten-thousand-peers/incident/match.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_broadcaster make_copying_broadcaster
#include "lessons/18-ten-thousand-peers/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void copying_broadcast(Program& program) {
    Match(program.start(), make_broadcaster, three_fans()).play();
}

}  // namespace highwater::lessons
