#include <gtest/gtest.h>

#include <thread>

#include "support/rig.hpp"

namespace highwater::test {
namespace {

using namespace std::chrono_literals;

class PromiseTest : public testing::Test, public Rig {
protected:
    Promise::Listener note(const std::string& name) {
        return
            [this, name](const Promise& /*done*/) { log.push_back(name + " on " + this_thread()); };
    }

    const Cause failure = make_error(ErrorKind::io, "no");
    const Promise promise = channel.new_promise();
};

TEST_F(PromiseTest, OnlyTheFirstOutcomeCounts) {
    EXPECT_TRUE(promise.try_failure(failure));
    EXPECT_FALSE(promise.try_success());
    EXPECT_FALSE(promise.cancel());
    EXPECT_TRUE(promise.set_uncancellable());
    EXPECT_EQ(promise.cause(), failure);
    EXPECT_THROW(promise.sync(), Error);
}

TEST_F(PromiseTest, CancelAndUncancellableExcludeEachOther) {
    EXPECT_TRUE(promise.set_uncancellable());
    EXPECT_FALSE(promise.cancel());
    const Promise other = channel.new_promise();
    EXPECT_TRUE(other.cancel());
    EXPECT_FALSE(other.set_uncancellable());
    EXPECT_EQ(outcome(other), "cancelled");
}

TEST_F(PromiseTest, TheOnlyCopyKeepsTheSameRules) {
    Promise only;
    only = channel.new_promise().add_listener(note("a"));
    EXPECT_TRUE(only.set_uncancellable());
    EXPECT_FALSE(only.cancel());
    EXPECT_TRUE(only.try_success());
    EXPECT_FALSE(only.try_success());
    sim.run();
    EXPECT_EQ(log, Log{"a on loop"});

    only = channel.new_promise();
    EXPECT_TRUE(only.cancel());
    EXPECT_FALSE(only.set_uncancellable());
    EXPECT_FALSE(only.try_success());
}

TEST_F(PromiseTest, CompletionElsewherePostsTheListenersToTheExecutor) {
    promise.add_listener(note("a")).add_listener(note("b"));
    sim.on("app", [&] { promise.try_success(); });
    EXPECT_EQ(log, Log{});
    sim.run();
    EXPECT_EQ(log, (Log{"a on loop", "b on loop"}));
}

TEST_F(PromiseTest, NoListenersNoTask) {
    promise.try_success();
    EXPECT_EQ(sim.loop().queued_tasks(), 0U);
}

TEST_F(PromiseTest, ListenerAddedByAListenerRunsAfterTheBatch) {
    promise.add_listener([&](const Promise& done) { done.add_listener(note("late")); });
    promise.add_listener(note("second"));
    on_loop([&] { promise.try_success(); });
    EXPECT_EQ(log, (Log{"second on loop", "late on loop"}));
}

TEST_F(PromiseTest, NinthNestedListenerGoesThroughTheQueue) {
    std::vector<Promise> chain(20);
    for (Promise& link : chain) {
        link = channel.new_promise();
    }
    std::size_t ran = 0;
    for (std::size_t index = 0; index + 1 < chain.size(); ++index) {
        chain[index].add_listener([&](const Promise& /*done*/) { chain[++ran].try_success(); });
    }
    on_loop([&] { chain[0].try_success(); });
    EXPECT_EQ(ran, 8U);
    sim.run_task();
    EXPECT_EQ(ran, 17U);
}

TEST_F(PromiseTest, ListenerThatThrowsIsOnlyReported) {
    const Warnings warnings;
    promise.add_listener([](const Promise& /*done*/) { throw std::runtime_error("oops"); });
    promise.add_listener(note("next"));
    on_loop([&] { promise.try_success(); });
    EXPECT_EQ(log, Log{"next on loop"});
    EXPECT_EQ(warnings.texts, Log{"a listener threw: oops"});
}

TEST_F(PromiseTest, ListenersStillRunWhenTheExecutorHasShutDown) {
    promise.add_listener(note("a"));
    sim.loop().shut_down();
    sim.on("app", [&] { promise.try_success(); });
    EXPECT_EQ(log, Log{"a on app"});
}

TEST_F(PromiseTest, ProgressIsIgnoredPastTheTotalAndOnceDone) {
    promise.add_progress_listener(
        [&](ByteCount sent, ByteCount) { log.push_back(std::to_string(sent)); });
    on_loop([&] {
        promise.try_progress(1, 5);
        promise.try_progress(6, 5);
        promise.try_progress(7, -1);
        promise.try_success();
        promise.try_progress(2, 5);
    });
    EXPECT_EQ(log, (Log{"1", "7"}));
}

TEST_F(PromiseTest, WaitingOnItsOwnExecutorThrows) {
    on_loop([&] { EXPECT_THROW(promise.await(), std::logic_error); });
}

TEST_F(PromiseTest, WakesARealThreadThatWaits) {
    EXPECT_FALSE(promise.await_for(1ms));
    const std::jthread completer([&] { promise.try_failure(failure); });
    EXPECT_EQ(promise.await().cause(), failure);
}

TEST_F(PromiseTest, OfTwoRacingThreadsOneWins) {
    for (int round = 0; round < 100; ++round) {
        const Promise contested = channel.new_promise();
        bool cancelled = false;
        std::jthread canceller([&] { cancelled = contested.cancel(); });
        const bool failed = contested.try_failure(failure);
        canceller.join();
        ASSERT_NE(cancelled, failed);
        ASSERT_EQ(outcome(contested), failed ? "io" : "cancelled");
    }
}

TEST_F(PromiseTest, VoidPromiseIsNeverDoneAndFailsIntoThePipeline) {
    const Promise& nobody = channel.void_promise();
    EXPECT_FALSE(nobody.try_success());
    EXPECT_FALSE(nobody.cancel());
    EXPECT_THROW(nobody.add_listener(note("a")), std::logic_error);
    EXPECT_THROW(nobody.sync(), std::logic_error);
    on_loop([&] {
        nobody.try_failure(failure);
        nobody.unvoid().try_failure(make_error(ErrorKind::timeout, "late"));
        nobody.unvoid().try_success();
    });
    EXPECT_FALSE(nobody.is_done());
    EXPECT_EQ(log, (Log{"exception io", "exception timeout"}));
}

}  // namespace
}  // namespace highwater::test
