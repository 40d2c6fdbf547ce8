#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "highwater/sim/simulation.hpp"

namespace highwater::scenario {

/// Internal: the one condition of `await` and `notify`. A scenario's threads are only names, so
/// to wait is to be on this list.
class Waiters {
public:
    /// The simulation must outlive it.
    explicit Waiters(sim::Simulation& simulation) : simulation_(simulation) {}

    [[nodiscard]] bool has(const std::string& thread) const {
        return std::ranges::find(threads_, thread) != threads_.end();
    }

    /// REQUIRES: called as that thread. The channel is what the trace says it waits for.
    void await(const std::string& thread, const Channel& channel);
    /// Returns those that were waiting.
    std::vector<std::string> notify_all(const Channel& channel);

private:
    [[nodiscard]] trace::Id condition();

    sim::Simulation& simulation_;
    std::vector<std::string> threads_;
    trace::Id condition_ = 0;
};

}  // namespace highwater::scenario
