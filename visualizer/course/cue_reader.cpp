#include "visualizer/course/cue_reader.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "lessons/harness/cues.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/text/course_words.hpp"

namespace highwater::course {
namespace {

constexpr std::size_t most_cues = 100;

bool is_a_cue(const nlohmann::json& value) {
    return value.is_array() && (value.size() == 1 || value.size() == 2) &&
           value.front().is_string() && value.back().is_string();
}

/// With square brackets for its braces, the C++ is JSON.
std::vector<lessons::Cue> cues_in(std::string text) {
    std::ranges::replace(text, '{', '[');
    std::ranges::replace(text, '}', ']');
    const auto whole = nlohmann::json::parse("[" + text + "]", nullptr, /*allow_exceptions=*/false);
    const bool has_outer_braces = whole.is_array() && whole.size() == 1 && !is_a_cue(whole[0]);
    const nlohmann::json& list = has_outer_braces ? whole[0] : whole;
    if (!list.is_array() || !std::all_of(list.begin(), list.end(), is_a_cue)) {
        throw std::invalid_argument(words::bad_cues);
    }
    if (list.size() > most_cues) {
        throw std::invalid_argument(words::too_many_cues(most_cues));
    }
    std::vector<lessons::Cue> cues;
    for (const nlohmann::json& cue : list) {
        cues.push_back(
            {cue[0].get<std::string>(), cue.size() > 1 ? cue[1].get<std::string>() : ""});
    }
    return cues;
}

}  // namespace

bool is_in_cues(std::string_view schedule) { return trimmed(schedule).starts_with('{'); }

sim::Schedule read_schedule(std::string_view schedule, const sim::Program& program,
                            const Release& release) {
    if (!is_in_cues(schedule)) {
        return sim::parse_schedule(schedule);
    }
    std::vector<lessons::Cue> so_far;
    sim::Schedule turns;
    for (const lessons::Cue& cue : cues_in(std::string(before(schedule, ";")))) {
        so_far.push_back(cue);
        turns = lessons::schedule_of(program, so_far, release);
        const auto lanes = replay(program, turns, sim::AfterSchedule::stop, release).outcome.lanes;
        const sim::Lane& lane = *std::ranges::find(lanes, cue.thread, &sim::Lane::thread);
        if (!cue.until.empty() && lane.action != cue.until) {
            throw std::invalid_argument(
                words::cue_never_met(so_far.size(), cue.thread, cue.until, lane.status_text()));
        }
    }
    return turns;
}

}  // namespace highwater::course
