#include "highwater/scenario/play.hpp"

#include <ostream>

#include "highwater/scenario/player.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::scenario {

void write_transcript(const Scenario& scenario, std::ostream& out) {
    Player player(scenario, nullptr,
                  [&out](const std::string& event) { out << "  " << event << '\n'; });
    for (const std::size_t index : scenario.order) {
        const Step& step = scenario.steps[index];
        out << step.text << '\n';
        player.play(step);
    }
}

trace::Trace record(const Scenario& scenario) {
    trace::Recorder recorder;
    Player player(scenario, &recorder, nullptr);
    for (const std::size_t index : scenario.order) {
        player.play(scenario.steps[index]);
    }
    return recorder.take(
        {.title = scenario.file_name, .netty = std::string(scenario.release->name)});
}

}  // namespace highwater::scenario
