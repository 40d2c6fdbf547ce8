#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

// The exercise's solution, under the name that pausing_proxy.cpp gives it.
std::shared_ptr<ChannelHandler> make_pausing_relay(Channel& other);

void default_marks(Program& program) {
    play_download(program.start(), make_pausing_relay, WaterMarks{});
}

}  // namespace highwater::lessons
