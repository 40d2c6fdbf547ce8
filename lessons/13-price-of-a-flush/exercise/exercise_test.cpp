#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <string>

#include "lessons/13-price-of-a-flush/exercise/batcher.hpp"
#include "lessons/13-price-of-a-flush/incident/price_feed.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

using namespace std::chrono_literals;

class Batching : public testing::Test {
protected:
    static constexpr int least_batch = 8;

    Promise write_and_flush_tick() {
        const std::string text = feed::tick(published++);
        wanted += text;
        return client.channel.write_and_flush(sim.buffer(text));
    }

    void publish(int count) {
        sim.step(count == 1 ? "the feed writes and flushes one tick"
                            : fmt::format("the feed writes and flushes {} ticks", count));
        sim.on("feed", [&] {
            for (int number = 0; number < count; ++number) {
                write_and_flush_tick();
            }
        });
    }

    void run_until_idle() {
        sim.step("the loop runs until it has nothing to do");
        sim.run();
    }

    [[nodiscard]] ByteCount ticks_sent() const { return client.socket.sent() / feed::tick_size; }

    void expect_all_sent(const char* if_unflushed =
                             "The rest are unflushed, and the loop is asleep. Nothing is going to "
                             "flush them. Each time that you hold a flush back, make sure that "
                             "something will pass it on.") {
        const char* why =
            recording.channel().unflushed_entry == 0
                ? "They are not in the outbound buffer, so they were dropped or kept. Let every "
                  "write through: it costs no system call. Only flushes need holding back."
            : sim.loop().next_deadline()
                ? "The loop is asleep, and the rest are waiting for a timer. That delays every "
                  "lone tick, and saves nothing. Flush as soon as the queued work is done."
                : if_unflushed;
        expect("Ticks that the kernel has taken", ticks_sent(), published, why);
        expect_that(client.socket.accepted_bytes() == wanted,
                    "The ticks were not sent once each and in order.");
        expect("Buffers not yet released", sim.live().buffers.load(), 0,
               "Every tick has gone, and something still holds a Ref to one.");
    }

    void expect_within_budget() const {
        const int budget = (published + least_batch - 1) / least_batch;
        expect_that(client.socket.system_calls() <= budget,
                    fmt::format("{} ticks took {} system calls, and the budget is {}.\nEach flush "
                                "that you pass on is a system call. Hold it back while more ticks "
                                "are on their way, until you have at least {}.",
                                published, client.socket.system_calls(), budget, least_batch));
    }

    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    sim::Connection client = feed::connect(sim, "batcher", make_batcher(), 8192);
    int published = 0;
    std::string wanted;
};

TEST_F(Batching, ALoneTickGoesAtOnceEveryTime) {
    for (int round = 0; round < 3; ++round) {
        publish(1);
        run_until_idle();
        expect_all_sent();
    }
}

TEST_F(Batching, RepliesWrittenOnTheLoopShareACall) {
    sim.step("a handler on the loop writes and flushes 5 ticks");
    sim.on("loop", [&] {
        for (int number = 0; number < 5; ++number) {
            write_and_flush_tick();
        }
    });
    run_until_idle();
    expect_all_sent();
    expect_within_budget();
}

TEST_F(Batching, ABusyLoopHoldsNoTickForLong) {
    publish(100);
    sim.step("the loop works through its queue, at 50 microseconds a task");
    constexpr auto task_time = 50us;
    // The first tasks are the ticks, so tick N reaches the batcher after N of them.
    for (std::int64_t tasks = 0; sim.loop().queued_tasks() > 0; ++tasks) {
        const auto oldest_held = (tasks - ticks_sent()) * task_time;
        expect_that(ticks_sent() == published || oldest_held <= 1ms,
                    fmt::format("Tick {} has been held for {} microseconds, and the limit is "
                                "1,000.\nA task or a timer waits its turn at the back of a long "
                                "queue. Also pass a flush on once you hold enough of them.",
                                ticks_sent() + 1, Shown(oldest_held.count()).text));
        sim.run_task();
        sim.wait(task_time);
    }
    expect_all_sent();
    expect_within_budget();
}

TEST_F(Batching, ATickSentFromAListenerIsNotLeftBehind) {
    sim.step("the loop sends a tick, whose listener will send another");
    sim.on("loop", [&] {
        write_and_flush_tick().add_listener([this](const Promise&) { write_and_flush_tick(); });
    });
    run_until_idle();
    expect_all_sent(
        "The listener ran, and flushed, from inside your flush, and that second flush was "
        "forgotten. As in lesson 10: bring your state up to date before you call out.");
}

TEST_F(Batching, TheLastTickBeforeACloseIsSent) {
    sim.step("the loop writes and flushes a last tick, and closes the channel");
    sim.on("loop", [&] {
        write_and_flush_tick();
        client.channel.close();
    });
    run_until_idle();
    expect("Ticks that the kernel has taken", ticks_sent(), 1,
           "A close fails whatever is unflushed, and does not wait for your task. Without the "
           "batcher this tick would have gone, so pass on the flush that you hold first.");
    expect_that(!client.channel.is_open(), "The channel is still open. Pass the close on.");
}

TEST_F(Batching, ABurstGoesWholeInAFewCalls) {
    publish(feed::ticks_in_burst);
    run_until_idle();
    expect_all_sent();
    expect_within_budget();
}

}  // namespace
}  // namespace highwater::lessons
