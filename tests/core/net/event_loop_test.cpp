#include <gmock/gmock.h>
#include <sys/resource.h>

#include <atomic>
#include <thread>

#include "core/net/loopback.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

using namespace std::chrono_literals;
using net::EventLoop;
using testing::ElementsAre;

TEST(EventLoop, RunsEachThreadsTasksInOrderAndLosesNoWakeUp) {
    constexpr int tasks = 5000;
    EventLoop loop;
    std::array<int, 4> next{};
    std::atomic<int> in_order{0};
    std::vector<std::jthread> threads;
    threads.reserve(next.size());
    for (int& expected : next) {
        threads.emplace_back([&, &expected = expected] {
            for (int task = 0; task < tasks; ++task) {
                loop.execute([&, task] { in_order += task == expected++ ? 1 : 0; });
            }
        });
    }
    EXPECT_TRUE(eventually([&] { return in_order == 4 * tasks; }));
    for (int round = 0; round < 300; ++round) {
        on_loop(loop, [] {});  // Each of these races with the loop falling asleep.
    }
}

TEST(EventLoop, ALazyTaskWaitsUntilSomethingElseWakesTheLoop) {
    EventLoop loop;
    std::atomic<int> ran{0};
    int posted = 0;
    // One that comes before the loop is asleep does run.
    EXPECT_TRUE(eventually([&] {
        posted += loop.post("lazy", Submit::lazy, [&] { ++ran; }) ? 1 : 0;
        std::this_thread::sleep_for(50ms);
        return ran < posted;
    }));
    on_loop(loop, [&] { EXPECT_EQ(ran, posted); });
}

TEST(EventLoop, TimersFireByDeadlineAndNotEarly) {
    EventLoop loop;
    Log log;
    std::promise<Nanoseconds> last;
    const Nanoseconds start = loop.now();
    on_loop(loop, [&] {
        loop.schedule(1ms, [&] { log.emplace_back("first"); });
        EXPECT_TRUE(loop.cancel(loop.schedule(2ms, [&] { log.emplace_back("cancelled"); })));
        loop.schedule(Nanoseconds::max(), [&] { log.emplace_back("never"); });
        loop.schedule(30ms, [&] { last.set_value(loop.now()); });
    });
    EXPECT_GE(last.get_future().get() - start, 30ms);
    on_loop(loop, [&] { EXPECT_THAT(log, ElementsAre("first")); });
}

TEST(EventLoop, ABoundRejectsAllButEssentialTasks) {
    EventLoop loop({.max_queued_tasks = 2});
    std::atomic<int> ran{0};
    const auto count = [&] { ++ran; };
    Gate gate(loop);
    loop.execute(count);
    loop.execute(count);
    EXPECT_THROW(loop.execute(count), Error);
    EXPECT_TRUE(loop.post("listeners", Submit::essential, count));
    gate.open();
    EXPECT_TRUE(eventually([&] { return ran == 3; }));
    on_loop(loop, count);
    EXPECT_EQ(ran, 4);
}

TEST(EventLoop, EveryTaskThatRacesWithShutdownEitherRunsOrIsRejected) {
    for (int round = 0; round < 40; ++round) {
        EventLoop loop;
        std::atomic<int> accepted{0};
        std::atomic<int> ran{0};
        const auto submit = [&](Submit how) {
            for (int task = 0; task < 500 && loop.post("task", how, [&] { ++ran; }); ++task) {
                ++accepted;
            }
        };
        {
            const std::jthread lazy(submit, Submit::lazy);
            const std::jthread essential(submit, Submit::essential);
            std::this_thread::sleep_for(round * 10us);
            loop.shutdown();
        }
        loop.await_termination();
        EXPECT_EQ(ran, accepted);
        EXPECT_FALSE(loop.post("late", Submit::essential, [] {}));
    }
}

TEST(EventLoop, ATaskThatAlwaysRequeuesItselfStarvesNeitherSocketsNorShutdown) {
    std::function<void()> again;
    EventLoop loop;
    again = [&] { loop.post("again", Submit::waking, again); };
    loop.execute(again);
    Peer peer;
    const Ref<Channel> channel = peer.connect(loop);
    peer.shutdown_output();
    EXPECT_TRUE(channel->close_future().await_for(patience));
}

TEST(EventLoop, ATaskThatThrowsOrWaitsForItsOwnLoopIsOnlyAWarning) {
    const Warnings warnings;
    EventLoop loop;
    loop.execute([&] { loop.await_termination(); });
    on_loop(loop, [] {});
    EXPECT_THAT(warnings.texts, ElementsAre(testing::HasSubstr("cannot wait for its own end")));
}

TEST(EventLoop, AnIdleLoopNeitherSpinsNorWakes) {
    EventLoop loop;
    Peer peer;
    const Ref<Channel> channel = peer.connect(loop, {.send_buffer_size = 4096});
    // Netty spins after this: the output is shut down with OP_WRITE still set.
    channel->write_and_flush(buffer_of(*channel, std::string(1 << 20, 'x')));
    channel->shutdown_output().sync();
    static_cast<void>(peer.read_to_end());

    rusage before{};
    rusage after{};
    const auto microseconds = [](const rusage& usage) {
        return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 +
               usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    };
    on_loop(loop, [&] { getrusage(RUSAGE_THREAD, &before); });
    std::this_thread::sleep_for(500ms);
    on_loop(loop, [&] { getrusage(RUSAGE_THREAD, &after); });
    EXPECT_LT(microseconds(after) - microseconds(before), 25'000);
    EXPECT_LE(after.ru_nvcsw - before.ru_nvcsw, 10);
}

TEST(EventLoopGroup, HandsOutItsLoopsInTurn) {
    net::EventLoopGroup group(2, {.name = "io"});
    EXPECT_EQ(group.next().name(), "io-1");
    EXPECT_EQ(group.next().name(), "io-2");
    EXPECT_EQ(group.next().name(), "io-1");
    EXPECT_THROW(net::EventLoopGroup(0), std::invalid_argument);
}

}  // namespace
}  // namespace highwater::test
