// The input's first byte chooses a program and a release, and the rest is a replay string.
#include <stdexcept>

#include "fuzz/fuzzing.hpp"
#include "highwater/races/catalogue.hpp"
#include "highwater/sim/replay.hpp"

namespace highwater::fuzz {
namespace {

void try_replay(std::size_t choice, std::string_view text) {
    const auto programs = races::all();
    const races::Race& race = programs[choice % programs.size()];
    choice /= programs.size();
    const Release& release = *all_releases.at(choice % all_releases.size());
    const auto after = static_cast<sim::AfterSchedule>(choice / all_releases.size() % 2 == 0);

    sim::Replay first;
    try {
        const sim::Schedule schedule = sim::parse_schedule(text);
        first = sim::replay(race.program, schedule, after, release);
    } catch (const std::invalid_argument& error) {
        require_fit_for_a_terminal(error.what());
        return;
    }
    const sim::Schedule reported = sim::parse_schedule(sim::to_text(first.outcome.schedule()));
    require(sim::replay(race.program, reported, after, release).report() == first.report(),
            "the replay string of a run gives the same run");
}

}  // namespace
}  // namespace highwater::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size > 0) {
        highwater::fuzz::try_replay(data[0], highwater::fuzz::as_text(data + 1, size - 1));
    }
    return 0;
}
