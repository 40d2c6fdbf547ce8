#include "lessons/18-ten-thousand-peers/incident/match.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

// The exercise's starter, under the name that copying_broadcast.cpp gives it.
std::unique_ptr<Broadcaster> make_copying_broadcaster(EventExecutor& loop,
                                                      const ByteBufAllocator& allocator,
                                                      ByteCount budget);

void copying_to_eight(Program& program) {
    Match(program.start(), make_copying_broadcaster, eight_fans()).play();
}

}  // namespace highwater::lessons
