#include "lessons/18-ten-thousand-peers/incident/match.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_broadcaster make_budgeted_broadcaster
#include "lessons/18-ten-thousand-peers/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void budgeted_broadcast(Program& program) {
    Match(program.start(), make_broadcaster, eight_fans()).play();
}

}  // namespace highwater::lessons
