#include "lessons/13-price-of-a-flush/incident/price_feed.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_batcher make_counting_batcher
#include "lessons/13-price-of-a-flush/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void counting_batcher(Program& program) {
    feed::play_burst_and_lull(program.start(), make_batcher());
}

}  // namespace highwater::lessons
