#include "highwater/sim/outcome.hpp"

#include <algorithm>
#include <array>

namespace highwater::sim {

std::string_view name_of(FindingKind kind) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"Deadlock", "Lost wake-up", "Only a timeout ends the wait", "Endless run", "Broken order",
         "Pending bytes left over", "Failed check"});
    return names.at(static_cast<std::size_t>(kind));
}

std::string Lane::status_text() const {
    if (status == Status::ready) {
        return "next: " + action;
    }
    return status == Status::blocked ? why_blocked : "has finished";
}

int Outcome::preemptions() const {
    return static_cast<int>(std::ranges::count_if(
        turns, [](const Turn& turn) { return turn.choice.is_preempted_by(turn.thread); }));
}

Schedule Outcome::schedule() const {
    Schedule names;
    names.reserve(turns.size());
    for (const Turn& turn : turns) {
        names.push_back(lanes.at(turn.thread).thread);
    }
    return names;
}

}  // namespace highwater::sim
