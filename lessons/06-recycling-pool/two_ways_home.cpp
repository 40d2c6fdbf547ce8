#include <deque>

#include "highwater/pool/recycler.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

struct Scratch : Recyclable {};

constinit Recycler<Scratch> scratch_recycler("Scratch", {}, /*traced=*/true);

}  // namespace

void two_ways_home(Program& program) {
    sim::Simulation& sim = program.start(netty_4_2_7);
    std::deque<Pooled<Scratch>> in_use;
    const auto get = [&](int count) {
        for (int index = 0; index < count; ++index) {
            in_use.push_back(scratch_recycler.get(RecyclerPolicy::modern));
        }
    };
    const auto recycle = [&](int count) {
        for (int index = 0; index < count; ++index) {
            in_use.front().recycle();
            in_use.pop_front();
        }
    };

    sim.step("the loop gets 24 objects");
    sim.on("loop", [&] { get(24); });

    sim.step("the loop recycles 16 of them");
    sim.on("loop", [&] { recycle(16); });

    sim.step("app recycles the other 8");
    sim.on("app", [&] { recycle(8); });
}

}  // namespace highwater::lessons
