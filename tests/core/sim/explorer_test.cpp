#include "highwater/sim/explorer.hpp"

#include <gtest/gtest.h>

#include <set>

#include "highwater/sim/every_schedule.hpp"
#include "highwater/sim/sync.hpp"
#include "support/rig.hpp"

namespace highwater::sim {
namespace {

using namespace std::chrono_literals;

/// Threads a, b, ... that take `turns` turns each, and note the order in which they did.
Program independent_threads(int threads, int turns, std::multiset<std::string>* orders = nullptr) {
    return [=](World& world) {
        std::string order;
        for (char name = 'a'; name < 'a' + threads; ++name) {
            world.spawn({name}, [&, name] {
                for (int turn = 0; turn < turns; ++turn) {
                    world.turn("steps");
                    order += name;
                }
            });
        }
        world.run();
        if (orders != nullptr) {
            orders->insert(order);
        }
    };
}

std::int64_t schedules_of(const Program& program, int bound) {
    return explore(program, {.preemption_bound = bound}).schedules;
}

Finding finding_of(const Program& program) {
    return explore(program).failure.value().outcome.finding.value();
}

void lost_update(World& world) {
    int count = 0;
    const auto increment = [&] {
        world.turn("reads the count");
        const int seen = count;
        world.turn("writes the count");
        count = seen + 1;
    };
    world.spawn("a", increment);
    world.spawn("b", increment);
    world.run();
    world.check(count == 2, "an update was lost");
}

TEST(Explorer, TriesEachInterleavingExactlyOnce) {
    std::multiset<std::string> orders;
    EXPECT_EQ(schedules_of(independent_threads(2, 4, &orders), 99), 70);  // 8! / (4! 4!)
    EXPECT_EQ(std::set(orders.begin(), orders.end()).size(), 70U);
    EXPECT_EQ(schedules_of(independent_threads(3, 2), 99), 90);  // 6! / (2! 2! 2!)
}

TEST(Explorer, CountsOnlyTheSchedulesWithinTheBound) {
    // Either thread starts. One preemption splits that one in 3 ways; two split both, in 3 x 3.
    EXPECT_EQ(schedules_of(independent_threads(2, 4), 0), 2);
    EXPECT_EQ(schedules_of(independent_threads(2, 4), 1), 2 + 2 * 3);
    EXPECT_EQ(schedules_of(independent_threads(2, 4), 2), 2 + 2 * 3 + 2 * 3 * 3);
    EXPECT_EQ(schedules_of(independent_threads(3, 2), 0), 3 * 2 * 1);
}

TEST(Explorer, ReportsTheFewestPreemptionsAndClaimsNoMoreThanItTried) {
    const SearchResult result = explore(lost_update);
    ASSERT_TRUE(result.failure);
    EXPECT_EQ(result.failure->outcome.preemptions(), 1);
    EXPECT_EQ(result.clean_bound, 0);
    EXPECT_NE(result.failure->report().find(
                  "It is preempted just before it writes the count (explorer_test.cpp:"),
              std::string::npos);

    EXPECT_TRUE(holds_under_every_schedule(lost_update, {.preemption_bound = 0}));
    EXPECT_FALSE(holds_under_every_schedule(lost_update));
    EXPECT_FALSE(holds_under_every_schedule(independent_threads(2, 4), {.max_schedules = 25}));
    EXPECT_TRUE(holds_under_every_schedule(independent_threads(2, 4), {.max_schedules = 26}));
}

TEST(Explorer, RandomSearchFollowsItsSeed) {
    const auto search = [] { return explore(lost_update, {.seed = 7, .max_schedules = 60}); };
    const SearchResult result = search();
    EXPECT_EQ(result.schedules, 60);
    EXPECT_EQ(result.clean_bound, -1);
    EXPECT_EQ(result.failure.value().outcome.preemptions(), 1);
    EXPECT_EQ(result.failure->report(), search().failure.value().report());
}

TEST(Explorer, CanBeCalledOff) {
    EXPECT_EQ(explore(independent_threads(2, 4),
                      {.on_progress = [](std::int64_t count) { return count < 3; }})
                  .schedules,
              3);
}

TEST(Explorer, RefusesAProgramThatKeepsState) {
    int runs = 0;
    const auto forgetful = [&](World& world) {
        independent_threads(++runs == 1 ? 2 : 1, 2)(world);
    };
    EXPECT_THROW(static_cast<void>(explore(forgetful)), std::logic_error);
}

TEST(Explorer, FindsADeadlockAndUnwindsItsThreads) {
    const auto token = std::make_shared<int>();
    const Finding finding = finding_of([&](World& world) {
        Mutex left(world);
        Mutex right(world);
        const auto lock_both = [&](Mutex& first, Mutex& second) {
            const std::vector on_the_stack{token};
            const Lock outer(first);
            const Lock inner(second);
        };
        world.spawn("a", [&] { lock_both(left, right); });
        world.spawn("b", [&] { lock_both(right, left); });
        world.run();
    });
    EXPECT_EQ(finding.summary,
              "a waits for the lock, which b holds; b waits for the lock, which a holds, and no "
              "thread can run");
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Explorer, TellsALostWakeupFromAWaitThatTimesOut) {
    for (const bool is_timed : {false, true}) {
        const Finding finding = finding_of([&](World& world) {
            Mutex mutex(world);
            ConditionVariable signal(world);
            world.spawn("waiter", [&] {
                Lock lock(mutex);
                is_timed ? signal.wait_for(lock, 1s) : signal.wait(lock);
            });
            world.spawn("signaller", [&] { signal.notify_one(); });
            world.run();
        });
        EXPECT_EQ(finding.kind, is_timed ? FindingKind::needs_timeout : FindingKind::lost_wakeup);
    }
}

/// One worker with one channel, whose peer never reads.
Program worker(const std::function<void(World&, Channel&)>& work) {
    return [work](World& world) {
        Channel& channel =
            world.connect({.socket = {.send_buffer_size = 4}, .channel = {.water_marks = {1, 2}}})
                .channel;
        world.spawn("worker", [&] { work(world, channel); });
        world.run();
    };
}

TEST(Explorer, FindsWhatIsLeftPending) {
    const Finding finding = finding_of(
        worker([](World& world, Channel& channel) { channel.write(world.buffer("a")); }));
    EXPECT_EQ(finding.summary, "all is quiet, but 97 bytes are still pending, waiting for a flush");
}

TEST(Explorer, FindsSpinningSleepingAndThrowing) {
    const auto kind_when_waiting_by = [](const std::function<void(World&)>& pass_time) {
        return finding_of(worker([&](World& world, Channel& channel) {
                   channel.write(world.buffer("a"));
                   while (!channel.is_writable()) {
                       pass_time(world);
                   }
               }))
            .kind;
    };
    EXPECT_EQ(kind_when_waiting_by([](World& /*world*/) {}), FindingKind::never_ends);
    EXPECT_EQ(kind_when_waiting_by([](World& world) { world.sleep(1ms); }),
              FindingKind::needs_timeout);
    EXPECT_EQ(kind_when_waiting_by([](World& /*world*/) { throw std::runtime_error("no"); }),
              FindingKind::failed_check);
}

TEST(Explorer, WaitingForAPromiseBlocksOnlyThatThread) {
    const auto send = [](const char* text) {
        return worker([text](World& world, Channel& channel) {
            channel.write_and_flush(world.buffer(text)).sync();
        });
    };
    EXPECT_TRUE(holds_under_every_schedule(send("fits"), {.preemption_bound = 1}));
    EXPECT_EQ(finding_of(send("too long")).summary,
              "worker waits for a promise, and no thread can run");
}

TEST(Explorer, TimersRunWhenNothingElseCan) {
    EXPECT_TRUE(holds_under_every_schedule(worker([](World& world, Channel& channel) {
        channel.loop().execute(
            [&channel] { channel.loop().schedule(5s, [&channel] { channel.close(); }); });
        channel.close_future().await();
        world.check(world.simulation().now() == 5s, "the clock is wrong");
    })));
}

TEST(Explorer, BlockedListenerIsUnwoundWithoutAWarning) {
    const test::Warnings warnings;
    const Finding finding = finding_of([](World& world) {
        Channel& channel = world.connect().channel;
        Mutex mutex(world);
        ConditionVariable never(world);
        world.spawn("worker", [&] {
            channel.write_and_flush(world.buffer("a")).add_listener([&](const Promise& /*done*/) {
                Lock lock(mutex);
                never.wait(lock);
            });
        });
        world.run();
    });
    EXPECT_EQ(finding.kind, FindingKind::deadlock);
    EXPECT_EQ(warnings.texts, test::Log{});
}

TEST(Replay, CanStopAndSayWhoCouldGoNext) {
    const Outcome outcome = replay(lost_update, parse_schedule("a:2"), AfterSchedule::stop).outcome;
    EXPECT_FALSE(outcome.has_ended || outcome.finding);
    EXPECT_EQ(outcome.lanes.at(0).why_blocked, "is asleep");
    EXPECT_EQ(outcome.lanes.at(1).status, Lane::Status::finished);
    EXPECT_EQ(outcome.lanes.at(2).action, "reads the count");
    EXPECT_EQ(outcome.lanes.at(2).file, "tests/core/sim/explorer_test.cpp");
}

TEST(Replay, SaysWhyItCannotFollowASchedule) {
    const auto error_of = [](const std::string& text) -> std::string {
        try {
            return to_text(replay(lost_update, parse_schedule(text)).outcome.schedule());
        } catch (const std::invalid_argument& error) {
            return error.what();
        }
    };
    EXPECT_EQ(error_of(" b , a:1,\n"), "b,a:2,b");
    EXPECT_EQ(error_of("a:3"), "the schedule gives turn 3 to a, but it has finished after 'a:2'");
    EXPECT_EQ(error_of("loop"), "the schedule gives turn 1 to loop, but it is asleep");
    EXPECT_EQ(error_of("c"), "the schedule gives turn 1 to c, but the program has no such thread");
    EXPECT_EQ(error_of("a:9999,b:2"), "a schedule may have at most 10000 turns");
    for (const char* bad :
         {"a,b:", "a,b:0", "a,b:-1", "a,,b", "a,\x1b", "a,b:99999999999999999999"}) {
        EXPECT_EQ(error_of(bad),
                  "part 2 of the schedule is not a thread and a number of turns, such as worker:3");
    }
}

}  // namespace
}  // namespace highwater::sim
