#include "lessons/13-price-of-a-flush/incident/price_feed.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_batcher make_prompt_batcher
#include "lessons/13-price-of-a-flush/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void prompt_batcher(Program& program) {
    feed::play_burst_and_lull(program.start(), make_batcher());
}

}  // namespace highwater::lessons
