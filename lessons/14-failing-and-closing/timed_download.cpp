#include "lessons/14-failing-and-closing/incident/statement.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_download make_timed_download
#include "lessons/14-failing-and-closing/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void timed_download(Program& program) {
    statement::play_slow_client(program.start(), make_download);
}

}  // namespace highwater::lessons
