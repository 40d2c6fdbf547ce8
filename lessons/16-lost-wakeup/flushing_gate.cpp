#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void flushing_gate(Program& program) {
    using namespace proxy;
    program.show(play(FlushingGate::make).trace);
}

}  // namespace highwater::lessons
