#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

// The exercise's solution, under the name that pausing_proxy.cpp gives it.
std::shared_ptr<ChannelHandler> make_pausing_relay(Channel& other);

void default_marks(Program& program) {
    sim::Simulation& sim = program.start();
    const Proxied pair = connect_proxy(sim, make_pausing_relay, WaterMarks{});
    sim.add_listener(proxy_marks, {&pair.client.channel});
    play_download(sim, pair);
}

}  // namespace highwater::lessons
