#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void closed_gate(Program& program) {
    using namespace proxy;
    program.show(with_ending(play(FlushingGate::make, {.client = Reader::stalls_and_is_closed})));
}

}  // namespace highwater::lessons
