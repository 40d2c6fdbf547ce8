#include "lessons/harness/cues.hpp"

#include <algorithm>
#include <stdexcept>

namespace highwater::lessons {
namespace {

bool goes_on(const Cue& cue, const sim::Outcome& so_far) {
    const auto lane = std::ranges::find(so_far.lanes, cue.thread, &sim::Lane::thread);
    if (lane == so_far.lanes.end()) {
        throw std::invalid_argument("there is no thread called \"" + cue.thread + "\"");
    }
    return !so_far.has_ended && lane->status == sim::Lane::Status::ready &&
           lane->action != cue.until;
}

}  // namespace

sim::Replay play_cues(const sim::Program& program, const std::vector<Cue>& cues) {
    sim::Schedule schedule;
    for (const Cue& cue : cues) {
        while (goes_on(cue, replay(program, schedule, sim::AfterSchedule::stop).outcome)) {
            schedule.push_back(cue.thread);
        }
    }
    return replay(program, schedule);
}

}  // namespace highwater::lessons
