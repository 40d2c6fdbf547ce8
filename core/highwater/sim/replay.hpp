#pragma once

#include <string>
#include <vector>

#include "highwater/sim/outcome.hpp"
#include "highwater/sim/world.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::sim {

/// One run of a program, in full.
struct Replay {
    Outcome outcome;
    std::vector<std::string> story;   ///< `facts`, in English.
    trace::Trace trace;               ///< Each turn is one of its steps.
    std::vector<text::Fact> facts{};  ///< Internal.

    /// The finding, the numbered story and the replay string, as lines of text.
    [[nodiscard]] std::string report() const;
};

/// What happens when the schedule has run out, and the program has not.
enum class AfterSchedule : bool {
    finish,  ///< It runs to its end, with no further preemption.
    stop,    ///< It stops there; the lanes say who could go next.
};

/// The same program and schedule always give the same Replay. Throws std::invalid_argument if
/// the schedule names a thread that cannot take its turn.
[[nodiscard]] Replay replay(const Program& program, const Schedule& schedule,
                            AfterSchedule after = AfterSchedule::finish,
                            const Release& release = netty_4_1_48);

}  // namespace highwater::sim
