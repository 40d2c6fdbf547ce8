#include "highwater/sim/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "highwater/sim/referee.hpp"
#include "highwater/sim/story.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::sim {
namespace {

[[noreturn]] void refuse(const Outcome& outcome, const std::string& thread) {
    const auto lane = std::ranges::find(outcome.lanes, thread, &Lane::thread);
    const std::string why = lane == outcome.lanes.end() ? "the program has no such thread"
                            : lane->status == Lane::Status::blocked ? "it " + lane->why_blocked
                            : lane->status == Lane::Status::ready   ? "the run has ended"
                                                                    : "it has finished";
    const std::string so_far =
        outcome.turns.empty() ? "" : fmt::format(" after '{}'", to_text(outcome.schedule()));
    throw std::invalid_argument(fmt::format("the schedule gives turn {} to {}, but {}{}",
                                            outcome.turns.size() + 1, thread, why, so_far));
}

std::string verdict_of(const Outcome& outcome) {
    if (outcome.finding) {
        return fmt::format("{}: {}.", name_of(outcome.finding->kind), outcome.finding->summary);
    }
    return outcome.has_ended
               ? "Nothing goes wrong under this schedule."
               : "The program can go on. Add a thread to the schedule to give it the next turn.";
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
    Referee referee(follow,
                    [&] { result.trace = recorder.take({.netty = std::string(release.name)}); });
    result.outcome = play(program, release, recorder, referee);
    if (result.outcome.turns.size() < schedule.size()) {
        refuse(result.outcome, schedule[result.outcome.turns.size()]);
    }
    result.story = tell_story(result.outcome, result.trace);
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
    const int preemptions = outcome.preemptions();
    return text +
           fmt::format("The schedule, with {} preemption{}: {}\n", preemptions,
                       preemptions == 1 ? "" : "s",
                       outcome.turns.empty() ? "(no turn yet)" : to_text(outcome.schedule()));
}

}  // namespace highwater::sim
