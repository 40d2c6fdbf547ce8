#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_relay make_unmarked_relay
#include "lessons/15-pause-the-source/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void default_marks(Program& program) { play_download(program.start(), make_relay, WaterMarks{}); }

}  // namespace highwater::lessons
