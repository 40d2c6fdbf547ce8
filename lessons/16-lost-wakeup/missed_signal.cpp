#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void missed_signal(Program& program) {
    using namespace proxy;
    program.show(with_ending(play(FlushingGate::make, {}, "takes the lock")));
}

}  // namespace highwater::lessons
