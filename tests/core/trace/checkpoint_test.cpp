#include "highwater/trace/checkpoint.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "highwater/races/catalogue.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/sim/replay.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "support/random_scenario.hpp"

namespace highwater::trace {
namespace {

/// Without the fold's own bookkeeping, and without what means nothing because it is unknown.
ChannelState visible(ChannelState channel) {
    channel.sending = {};
    channel.gaps_seen = 0;
    channel.in_hand = channel.in_hand.message != 0 ? channel.in_hand : WriteInHand{};
    for (const Aspect of_no_channel :
         {Aspect::waits, Aspect::timers, Aspect::pools, Aspect::calls, Aspect::promises}) {
        channel.known.remove(of_no_channel);
    }
    if (!channel.known.has(Aspect::sends)) {
        channel.socket.sent = channel.socket.spins_used = 0;
    }
    return channel;
}

/// The name of the first part that differs; empty if none does.
std::string difference_between(const Snapshot& one, const Snapshot& other) {
    const auto same_tasks = [](TaskState first, const TaskState& second) {
        first.arrival = second.arrival;
        return first == second;
    };
    const auto same_timers = [](const auto& first, const auto& second) {
        return first.first == second.first && std::abs(first.second - second.second) < 1000;
    };
    for (const Snapshot* either : {&one, &other}) {
        for (const auto& [id, channel] : either->channels) {
            if (visible(one.channel(id)) != visible(other.channel(id)) &&
                one.channels.at(id).gaps_seen == one.gaps) {
                return "channel " + std::to_string(id);
            }
            if (one.channels.at(id).identity != other.channels.at(id).identity ||
                one.channel(id).known.has(Aspect::counter) !=
                    other.channel(id).known.has(Aspect::counter)) {
                return "what is known of channel " + std::to_string(id);
            }
        }
        for (const auto& [name, executor] : either->executors) {
            const ExecutorState& first = one.executor(name);
            const ExecutorState& second = other.executor(name);
            if (!std::ranges::equal(first.queue, second.queue, same_tasks) ||
                !std::ranges::equal(first.timers, second.timers, same_timers) ||
                first.running.has_value() != second.running.has_value() ||
                (first.running && !same_tasks(*first.running, *second.running)) ||
                first.asleep != second.asleep || first.unlisted != second.unlisted) {
                return "executor " + std::to_string(name);
            }
        }
        for (const auto& [name, thread] : either->thread_states) {
            if (one.thread(name) != other.thread(name)) {
                return "thread " + std::to_string(name);
            }
        }
    }
    const auto rest_of = [](const Snapshot& it) {
        return std::tie(it.step, it.step_text, it.threads, it.unqueued_tasks, it.pools, it.time_ns,
                        it.loads_in_tasks, it.lock_holders, it.memory_limit);
    };
    return rest_of(one) == rest_of(other) ? "" : "the rest";
}

void expect_same_after_cut(const Trace& trace, std::size_t cut) {
    Snapshot whole;
    whole.recorded = trace.header.recorded;
    Snapshot resumed = whole;
    while (whole.events_applied < cut || whole.in_checkpoint) {
        whole.apply(trace.events.at(whole.events_applied));
    }
    for (const Event& event : checkpoint_of(whole)) {
        resumed.apply(event);
    }
    ASSERT_EQ(difference_between(whole, resumed), "") << "cut at " << cut;
    while (whole.events_applied < trace.events.size()) {
        const Event& event = trace.events[whole.events_applied];
        whole.apply(event);
        resumed.apply(event);
        ASSERT_EQ(difference_between(whole, resumed), "")
            << "cut at " << cut << ", event " << whole.events_applied;
    }
}

void expect_same_after_cuts(const Trace& trace, unsigned seed, int cuts) {
    std::mt19937 random(seed);
    for (; cuts > 0 && !testing::Test::HasFailure(); --cuts) {
        expect_same_after_cut(trace, random() % (trace.events.size() + 1));
    }
}

TEST(Checkpoint, ScenarioThatIsCutAnywhereGoesOnTheSame) {
    for (unsigned seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        const Release* release = all_releases.at(seed % all_releases.size());
        expect_same_after_cuts(
            scenario::record(scenario::parse(test::random_scenario(seed), "s", release)), seed, 12);
    }
}

TEST(Checkpoint, CloseOfAChannelWithACountedQueueGoesOnTheSame) {
    const Trace trace = scenario::record(
        scenario::parse("handler queue\nloop write 100 x2\nloop close\nloop run\n", "s"));
    for (std::size_t cut = 0; cut <= trace.events.size() && !HasFailure(); ++cut) {
        expect_same_after_cut(trace, cut);
    }
}

TEST(Checkpoint, RaceThatIsCutAnywhereGoesOnTheSame) {
    for (const races::Race& race : races::all()) {
        SCOPED_TRACE(race.name);
        expect_same_after_cuts(sim::replay(race.program, {}).trace, 1, 20);
    }
}

TEST(Checkpoint, TraceWithCheckpointsAndGapsOfItsOwnGoesOnTheSame) {
    std::ifstream file(HIGHWATER_SOURCE_DIR "/tests/fixtures/version-2/run.hwtrace");
    const Trace trace = read_trace(file, "run.hwtrace").trace;
    for (std::size_t cut = 0; cut <= trace.events.size() && !HasFailure(); ++cut) {
        expect_same_after_cut(trace, cut);
    }
}

}  // namespace
}  // namespace highwater::trace
