#include "visualizer/playback/race_game.hpp"

#include <algorithm>
#include <utility>

namespace highwater::playback {

using sim::AfterSchedule;

RaceGame::RaceGame(const races::Race& race, sim::Schedule schedule, const Release& release)
    : race_(&race),
      release_(&release),
      schedule_(std::move(schedule)),
      looked_at_(sim::replay(race.program, schedule_, AfterSchedule::stop, release)) {
    looked_at_.trace.header.title = race.name;
    run_ = share(std::move(looked_at_.trace));
}

const sim::Replay& RaceGame::after(std::size_t turns) {
    if (std::min(turns, schedule_.size()) != looked_at_.outcome.turns.size()) {
        looked_at_ = sim::replay(race_->program, first(turns), AfterSchedule::stop, *release_);
    }
    return looked_at_;
}

RaceGame RaceGame::cut_to(std::size_t turns) const {
    return RaceGame(*race_, first(turns), *release_);
}

RaceGame RaceGame::with_turn(std::size_t turns, const std::string& thread) const {
    sim::Schedule schedule = first(turns);
    schedule.push_back(thread);
    return RaceGame(*race_, std::move(schedule), *release_);
}

RaceGame RaceGame::with_run(std::size_t turns, const std::string& thread) const {
    // Left to itself, a replay preempts nobody.
    const sim::Schedule begun = with_turn(turns, thread).schedule();
    sim::Schedule whole =
        sim::replay(race_->program, begun, AfterSchedule::finish, *release_).outcome.schedule();
    whole.erase(std::find_if(whole.begin() + std::ssize(begun), whole.end(),
                             [&](const std::string& name) { return name != thread; }),
                whole.end());
    return RaceGame(*race_, std::move(whole), *release_);
}

sim::Schedule RaceGame::first(std::size_t turns) const {
    return {schedule_.begin(),
            schedule_.begin() + static_cast<std::ptrdiff_t>(std::min(turns, schedule_.size()))};
}

}  // namespace highwater::playback
