#include "highwater/sim/outcome.hpp"

#include <algorithm>

#include "highwater/text/explorer_words.hpp"

namespace highwater::sim {

std::string_view name_of(FindingKind kind) {
    switch (kind) {
        case FindingKind::deadlock: return words::deadlock;
        case FindingKind::lost_wakeup: return words::lost_wakeup;
        case FindingKind::needs_timeout: return words::needs_timeout;
        case FindingKind::never_ends: return words::never_ends;
        case FindingKind::broken_order: return words::broken_order;
        case FindingKind::count_not_zero: return words::count_not_zero;
        case FindingKind::failed_check: return words::failed_check;
    }
    return {};
}

std::string Lane::status_text() const {
    if (status == Status::ready) {
        return words::next_action(action);
    }
    return status == Status::blocked ? why_blocked : words::has_finished;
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
