#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "highwater/sim/replay.hpp"

namespace highwater::sim {

struct SearchOptions {
    /// Every schedule with at most this many preemptions is tried. Few real races need more than
    /// two, and each further one multiplies the schedules by about the length of the run.
    int preemption_bound = 2;
    /// With a seed, schedules are drawn at random instead, with any number of preemptions.
    std::optional<std::uint32_t> seed;
    /// The search gives up after this many. A random search tries exactly this many.
    std::int64_t max_schedules = 1'000'000;
    const Release* release = &netty_4_1_48;
    /// Called after each schedule with the count so far. Returning false ends the search.
    std::function<bool(std::int64_t schedules)> on_progress;
};

struct SearchResult {
    std::int64_t schedules = 0;
    /// Every schedule with at most this many preemptions was tried and was fine; -1 if none was.
    int clean_bound = -1;
    /// Of the schedules that went wrong, one with the fewest preemptions.
    std::optional<Replay> failure;
};

/// Runs `program` under one schedule after another. Finding nothing proves nothing beyond the
/// bound, nor anything about weak memory: threads take turns, so each sees all earlier writes.
/// Throws std::logic_error if the program acts differently under one and the same schedule.
[[nodiscard]] SearchResult explore(const Program& program, const SearchOptions& options = {});

}  // namespace highwater::sim
