#pragma once

#include <optional>

#include "highwater/sim/simulation.hpp"

namespace highwater::lessons {

/// What a lesson's program is given. In `two_encoders.cpp`:
///
///     void two_encoders(Program& program) {
///         sim::Simulation& sim = program.start();
class Program {
public:
    explicit Program(trace::Recorder& recorder) : recorder_(recorder) {}

    /// The simulation that is being recorded. REQUIRES: it is called exactly once.
    sim::Simulation& start(const Release& release = netty_4_1_48) {
        return simulation_.emplace(release, &recorder_);
    }

    [[nodiscard]] const Release& release() const { return simulation_.value().release(); }

private:
    trace::Recorder& recorder_;
    std::optional<sim::Simulation> simulation_;
};

}  // namespace highwater::lessons
