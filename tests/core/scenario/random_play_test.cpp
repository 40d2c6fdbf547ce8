#include <gtest/gtest.h>

#include <algorithm>

#include "highwater/channel/transport.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/player.hpp"
#include "highwater/trace/recorder.hpp"
#include "highwater/trace/snapshot.hpp"
#include "support/random_scenario.hpp"

namespace highwater::scenario {
namespace {

using trace::EventKind;

constexpr unsigned seeds = 240;

Scenario scenario_for(unsigned seed) {
    return parse(test::random_scenario(seed), "random",
                 all_releases.at(seed % all_releases.size()));
}

const Release* later_release(unsigned seed) { return all_releases.at(1 + seed % 3); }

struct Folder final : trace::Sink {
    void accept(const trace::Event& event, const trace::Tables& /*tables*/) override {
        snapshot.apply(event);
    }
    trace::Snapshot snapshot;
};

trace::Id id_of(const Entry* entry) { return entry != nullptr ? entry->trace_id : 0; }

void expect_same_list(const trace::ChannelState& drawn, const ChannelOutboundBuffer& real) {
    EXPECT_EQ(drawn.flushed_entry, id_of(real.flushed_entry()));
    EXPECT_EQ(drawn.unflushed_entry, id_of(real.unflushed_entry()));
    EXPECT_EQ(drawn.tail_entry, id_of(real.tail_entry()));
    EXPECT_EQ(drawn.flushed_count, real.size());
    EXPECT_EQ(drawn.pending, real.total_pending_write_bytes());
    EXPECT_EQ(drawn.unwritable_bits, real.unwritable_bits());

    ByteCount unsent = 0;
    const Entry* entry = real.is_empty() ? real.unflushed_entry() : real.flushed_entry();
    for (const trace::EntryState& state : drawn.entries) {
        ASSERT_EQ(state.id, id_of(entry));
        EXPECT_EQ(state.next, id_of(entry->next));
        EXPECT_EQ(state.cancelled, entry->cancelled);
        EXPECT_EQ(state.total, entry->total);
        EXPECT_EQ(state.progress, ByteCount{entry->progress});
        EXPECT_EQ(state.counted, entry->pending_size);
        unsent += entry->total - entry->progress;
        entry = entry->next;
    }
    EXPECT_EQ(drawn.unsent, unsent);
    EXPECT_EQ(entry, nullptr);
}

std::vector<trace::TaskState> tasks_of(const trace::Snapshot& snapshot, trace::Id channel) {
    std::vector<trace::TaskState> tasks;
    for (const auto& [name, executor] : snapshot.executors) {
        for (const trace::TaskState& task : executor.queue) {
            if (task.channel == channel) {
                tasks.push_back(task);
            }
        }
    }
    return tasks;
}

void expect_each_queued_write_weighed(const trace::Snapshot& snapshot, trace::Id channel) {
    trace::Load queued;
    for (const trace::TaskState& task : tasks_of(snapshot, channel)) {
        queued += task.weight ? trace::Load::of(1, *task.weight) : trace::Load{};
        EXPECT_TRUE(task.weight || task.charge == 0);
    }
    EXPECT_EQ(queued.unweighed, 0);
    const auto& loads = snapshot.loads_in_tasks;
    EXPECT_EQ(loads.contains(channel) ? loads.at(channel) : trace::Load{}, queued);
}

/// The pool tells of each store's size, and apart from that of each object that comes and goes.
void expect_free_objects_in_the_stores(const trace::PoolState& pool) {
    EXPECT_EQ(pool.stack.value_or(0) + pool.batch.value_or(0) + pool.queue.value(), pool.free);
}

void expect_same_state(const trace::Snapshot& snapshot, Player& player, int number = 1) {
    const auto& [channel, socket] = player.connection(number);
    const trace::ChannelState& drawn = snapshot.channels.at(channel.trace_id());
    const trace::ExecutorState& loop = snapshot.executors.at(drawn.loop);
    EXPECT_EQ(loop.queue.size(), player.simulation().loop().queued_tasks());
    EXPECT_EQ(loop.asleep, player.simulation().loop().is_asleep());
    EXPECT_EQ(drawn.writable(), channel.is_writable());
    EXPECT_EQ(drawn.high_mark, channel.water_marks().high);
    EXPECT_EQ(drawn.socket.held, socket.held());
    EXPECT_EQ(drawn.socket.sent, socket.sent());
    EXPECT_EQ(drawn.socket.closed, !channel.is_open());
    EXPECT_EQ(drawn.socket.op_write, channel.transport().write_loop().op_write());
    EXPECT_EQ(drawn.socket.gather_limit, channel.transport().write_loop().gather_limit());
    EXPECT_EQ(drawn.input.auto_read, channel.transport().read_loop().is_auto_read());
    EXPECT_EQ(drawn.input.held, socket.unread());
    expect_each_queued_write_weighed(snapshot, channel.trace_id());
    std::ranges::for_each(snapshot.pools, expect_free_objects_in_the_stores);
    ASSERT_EQ(drawn.detached, channel.outbound_buffer() == nullptr);
    if (!drawn.detached) {
        expect_same_list(drawn, *channel.outbound_buffer());
        ByteCount in_tasks = 0;
        for (const trace::TaskState& task : tasks_of(snapshot, channel.trace_id())) {
            in_tasks += task.charge;
        }
        ByteCount in_handlers = 0;
        for (const trace::HandlerState& handler : drawn.handlers) {
            in_handlers += handler.counted;
        }
        EXPECT_EQ(drawn.pending_in_tasks, in_tasks + in_handlers);
    }
}

TEST(RandomPlay, FoldedSnapshotEqualsThePortAfterEachStep) {
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        const Scenario scenario = scenario_for(seed);
        Folder folder;
        trace::Recorder recorder(&folder);
        Player player(scenario, &recorder, nullptr);
        for (const Step& step : scenario.steps) {
            player.play(step);
            expect_same_state(folder.snapshot, player);
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", line " << step.line;
        }
    }
}

TEST(RandomPlay, EachPromiseCompletesOnceAndEachMessageIsFreed) {
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        const Scenario scenario = scenario_for(seed);
        trace::Recorder recorder;
        Player player(scenario, &recorder, nullptr);
        for (const Step& step : scenario.steps) {
            player.play(step);
        }
        std::map<std::pair<EventKind, std::size_t>, int> counts;
        for (const trace::Event& event : recorder.take({}).events) {
            ++counts[{event.kind, event.message}];
        }
        for (std::size_t number = 1; number <= player.promises().size(); ++number) {
            const auto count = [&](EventKind kind) { return counts[{kind, number}]; };
            EXPECT_EQ(count(EventKind::write_called), 1);
            EXPECT_EQ(count(EventKind::listener_called), player.promises()[number - 1] ? 1 : 0);
            // A copy or an encoding is one more object that stands for the same write.
            EXPECT_EQ(count(EventKind::message_freed),
                      1 + count(EventKind::message_copied) + count(EventKind::message_encoded));
        }
        EXPECT_EQ(player.simulation().live().buffers, 0);
        ASSERT_FALSE(HasFailure()) << "seed " << seed;
    }
}

TEST(RandomServices, FoldedSnapshotEqualsEachChannelAfterEachStep) {
    for (unsigned seed = 1; seed <= seeds / 2; ++seed) {
        const Scenario scenario = parse(test::random_service(seed), "random", later_release(seed));
        Folder folder;
        trace::Recorder recorder(&folder);
        Player player(scenario, &recorder, nullptr);
        for (const Step& step : scenario.steps) {
            player.play(step);
            for (int channel = 1; channel <= scenario.channels; ++channel) {
                expect_same_state(folder.snapshot, player, channel);
            }
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", line " << step.line;
        }
    }
}

TEST(RandomServices, EndWithEachPromiseDoneAndNamedInTheTraceAsInTheScenario) {
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        const Scenario scenario = parse(test::random_service(seed), "random", later_release(seed));
        trace::Recorder recorder;
        Player player(scenario, &recorder, nullptr);
        for (const std::size_t index : scenario.order) {
            player.play(scenario.steps[index]);
        }
        const std::vector<trace::Event> events = recorder.take({}).events;
        EXPECT_EQ(std::ranges::count(events, EventKind::write_called, &trace::Event::kind),
                  std::ssize(player.promises()));
        for (const Promise& promise : player.promises()) {
            EXPECT_TRUE(!promise || promise.is_done());
        }
        EXPECT_EQ(player.simulation().live().buffers, 0);
        ASSERT_FALSE(HasFailure()) << "seed " << seed;
    }
}

TEST(RandomServices, NeverPassTheLimitOnMemoryAndGiveAllOfItBack) {
    int refusals = 0;
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        const Scenario scenario = parse(test::random_service(seed), "random", later_release(seed));
        if (!scenario.memory_limit) {
            continue;
        }
        ByteCount in_use = -1;
        Player player(scenario, nullptr, [&](const std::string& event) {
            refusals += event.starts_with("out-of-memory") ? 1 : 0;
            if (event.starts_with('=')) {
                in_use = std::stoll(event.substr(event.rfind('=') + 1));
                EXPECT_LE(in_use, scenario.memory_limit) << "seed " << seed;
            }
        });
        for (const std::size_t index : scenario.order) {
            player.play(scenario.steps[index]);
        }
        ASSERT_EQ(in_use, 0) << "seed " << seed;
    }
    EXPECT_GT(refusals, 100);
}

}  // namespace
}  // namespace highwater::scenario
