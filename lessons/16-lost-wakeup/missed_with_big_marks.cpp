#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

void missed_with_big_marks(Program& program) {
    using namespace proxy;
    const Query query{
        .rows = {17 << 20, 100}, .marks = {8 << 20, 16 << 20}, .send_buffer_size = 12 << 20};
    const sim::Schedule same = play(FlushingGate::make, {}, "takes the lock").outcome.schedule();
    program.show(with_ending(replay(proxy::program(FlushingGate::make, query), same)));
}

}  // namespace highwater::lessons
