#pragma once

#include <cstddef>
#include <string>

#include "highwater/races/catalogue.hpp"
#include "highwater/sim/replay.hpp"
#include "visualizer/playback/run.hpp"

namespace highwater::playback {

/// A program under a schedule that the reader builds turn by turn. No thread waits between two
/// clicks: each change runs the program again from its start, which takes about a millisecond.
class RaceGame {
public:
    /// Throws std::invalid_argument if the program cannot follow `schedule`.
    explicit RaceGame(const races::Race& race, sim::Schedule schedule = {},
                      const Release& release = netty_4_1_48);

    [[nodiscard]] const races::Race& race() const { return *race_; }
    [[nodiscard]] const Release& release() const { return *release_; }
    [[nodiscard]] const sim::Schedule& schedule() const { return schedule_; }
    /// Step N of the run is turn N.
    [[nodiscard]] const SharedRun& run() const { return run_; }

    /// How things stood after the first `turns` turns. It is valid until the next call.
    [[nodiscard]] const sim::Replay& after(std::size_t turns);

    /// Each of these drops all but the first `turns` turns.
    [[nodiscard]] RaceGame cut_to(std::size_t turns) const;
    [[nodiscard]] RaceGame with_turn(std::size_t turns, const std::string& thread) const;
    /// `thread` goes on until it blocks or finishes.
    [[nodiscard]] RaceGame with_run(std::size_t turns, const std::string& thread) const;

private:
    [[nodiscard]] sim::Schedule first(std::size_t turns) const;

    const races::Race* race_;
    const Release* release_;
    sim::Schedule schedule_;
    sim::Replay looked_at_;
    SharedRun run_;
};

}  // namespace highwater::playback
