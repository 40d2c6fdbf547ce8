#include "highwater/scenario/play.hpp"

#include <ostream>

#include "highwater/scenario/player.hpp"
#include "highwater/sim/trace_header.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::scenario {

void write_transcript(const Scenario& scenario, std::ostream& out) {
    Warnings unheard;
    write_transcript(scenario, out, unheard);
}

trace::Trace record(const Scenario& scenario) {
    Warnings unheard;
    return record(scenario, unheard);
}

void write_transcript(const Scenario& scenario, std::ostream& out, Warnings& warnings) {
    Player player(scenario, nullptr,
                  [&out](const std::string& event) { out << "  " << event << '\n'; });
    for (const std::size_t index : scenario.order) {
        const Step& step = scenario.steps[index];
        out << step.text << '\n';
        player.play(step);
    }
    warnings = player.warnings();
}

trace::Trace record(const Scenario& scenario, Warnings& warnings) {
    trace::Recorder recorder;
    Player player(scenario, &recorder, nullptr);
    for (const std::size_t index : scenario.order) {
        player.play(scenario.steps[index]);
    }
    warnings = player.warnings();
    trace::Trace run = recorder.take(sim::trace_header(scenario.release->name, /*has_waits=*/true));
    run.header.title = scenario.file_name;
    return run;
}

Warnings warnings_of(const Scenario& scenario) {
    Player player(scenario, nullptr, nullptr);
    for (const std::size_t index : scenario.order) {
        player.play(scenario.steps[index]);
    }
    return player.warnings();
}

}  // namespace highwater::scenario
