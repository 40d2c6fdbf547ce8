#include "highwater/scenario/play.hpp"

#include <ostream>

#include "highwater/scenario/player.hpp"
#include "highwater/scenario/state_line.hpp"
#include "highwater/trace/input_error.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::scenario {

void write_transcript(const Scenario& scenario, std::ostream& out) {
    const auto write_event = [&out](const std::string& event) { out << "  " << event << '\n'; };
    Player player(scenario, nullptr, write_event);
    for (const std::size_t index : scenario.order) {
        const Step& step = scenario.steps[index];
        out << step.text << '\n';
        player.play(step);
        write_event(state_line(player.connection(), player.simulation().loop()));
    }
}

trace::Trace record(const Scenario& scenario) {
    trace::Recorder recorder;
    Player player(scenario, &recorder, nullptr);
    for (const std::size_t index : scenario.order) {
        const Step& step = scenario.steps[index];
        player.play(step);
        if (recorder.overflowed()) {
            throw InputError(scenario.file_name, step.line,
                             "this step takes the trace past " + std::to_string(trace::max_events) +
                                 " events, the most that it can hold");
        }
    }
    return recorder.take(
        {.title = scenario.file_name, .netty = std::string(scenario.release->name)});
}

}  // namespace highwater::scenario
