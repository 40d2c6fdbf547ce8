#include "lessons/05-crossing-threads/stopped_executor.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void rejected_task(Program& program) { write_to_a_stopped_executor(program.start(netty_4_1_118)); }

}  // namespace highwater::lessons
