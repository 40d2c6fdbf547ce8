#include "highwater/sim/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "highwater/sim/referee.hpp"
#include "highwater/sim/story.hpp"
#include "highwater/sim/trace_header.hpp"
#include "highwater/text/explorer_words.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::sim {
namespace {

[[noreturn]] void refuse(const Outcome& outcome, const std::string& thread) {
    const auto lane = std::ranges::find(outcome.lanes, thread, &Lane::thread);
    const text::Fact why = lane == outcome.lanes.end() ? words::no_such_thread
                           : lane->status == Lane::Status::blocked
                               ? words::it_is_blocked.fact(lane->why_blocked)
                           : lane->status == Lane::Status::ready ? words::run_has_ended
                                                                 : words::it_has_finished;
    const std::size_t turn = outcome.turns.size() + 1;
    throw std::invalid_argument(
        outcome.turns.empty()
            ? words::wrong_turn(turn, thread, why)
            : words::wrong_turn_after(turn, thread, why, to_text(outcome.schedule())));
}

std::string verdict_of(const Outcome& outcome) {
    if (outcome.finding) {
        return words::finding(name_of(outcome.finding->kind), outcome.finding->fact);
    }
    return outcome.has_ended ? words::nothing_goes_wrong : words::can_go_on;
}

}  // namespace

Replay replay(const Program& program, const Schedule& schedule, AfterSchedule after,
              const Release& release) {
    const auto follow = [&](std::size_t turn, const Choice& choice,
                            const auto& threads) -> std::optional<ThreadIndex> {
        if (turn >= schedule.size()) {
            return after == AfterSchedule::finish ? std::optional(choice.natural()) : std::nullopt;
        }
        const auto named = std::ranges::find(threads, schedule[turn], &Scheduler::Thread::name);
        const auto index = static_cast<ThreadIndex>(named - threads.begin());
        return named != threads.end() && choice.allows(index) ? std::optional(index) : std::nullopt;
    };

    Replay result;
    trace::Recorder recorder;
    Referee referee(follow, [&] {
        result.trace = recorder.take(trace_header(release.name, /*has_waits=*/true));
    });
    result.outcome = play(program, release, recorder, referee);
    if (result.outcome.turns.size() < schedule.size()) {
        refuse(result.outcome, schedule[result.outcome.turns.size()]);
    }
    result.facts = story_of(result.outcome, result.trace);
    std::ranges::transform(result.facts, std::back_inserter(result.story),
                           [](const text::Fact& fact) { return say(fact); });
    return result;
}

std::string Replay::report() const {
    std::string text = verdict_of(outcome) + "\n\n";
    for (std::size_t index = 0; index < story.size(); ++index) {
        text += fmt::format("{:2}. {}\n{}", index + 1, story[index],
                            index + 1 == story.size() ? "\n" : "");
    }
    if (!outcome.has_ended) {
        for (const Lane& lane : outcome.lanes) {
            text += fmt::format("    {:10} {}\n", lane.thread, lane.status_text());
        }
        text += "\n";
    }
    return text +
           words::schedule_is(outcome.preemptions(), outcome.turns.empty()
                                                         ? words::no_turn_yet
                                                         : to_text(outcome.schedule())) +
           "\n";
}

}  // namespace highwater::sim
