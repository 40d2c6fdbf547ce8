#include "lessons/14-failing-and-closing/incident/statement.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_download make_patient_download
#include "lessons/14-failing-and-closing/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void patient_download(Program& program) {
    statement::play_slow_client(program.start(), make_download);
}

}  // namespace highwater::lessons
