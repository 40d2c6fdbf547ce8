#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "highwater/sim/simulation.hpp"
#include "highwater/sim/trace_header.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::lessons {

/// What a lesson's program is given. In `two_encoders.cpp`:
///
///     void two_encoders(Program& program) {
///         sim::Simulation& sim = program.start();
///
/// REQUIRES: the program calls either start() or show(), once.
class Program {
public:
    /// The simulation that is being recorded.
    sim::Simulation& start(const Release& release = netty_4_1_48) {
        return simulation_.emplace(release, &recorder_);
    }

    /// For a run that was recorded elsewhere, such as one schedule of a sim::World (cues.hpp).
    void show(trace::Trace run) { shown_ = std::move(run); }

    /// For whoever called the program.
    [[nodiscard]] trace::Trace take_trace(std::string title) {
        trace::Trace run = shown_ ? std::move(*shown_) : take_recording();
        run.header.title = std::move(title);
        return run;
    }

private:
    [[nodiscard]] trace::Trace take_recording() {
        trace::Trace run = recorder_.take(sim::trace_header(simulation_.value().release().name));
        if (std::ranges::count(run.events, trace::EventKind::wait_began, &trace::Event::kind) > 0) {
            run.header.recorded.add(trace::Aspect::waits);
        }
        return run;
    }

    trace::Recorder recorder_;
    std::optional<sim::Simulation> simulation_;
    std::optional<trace::Trace> shown_;
};

}  // namespace highwater::lessons
