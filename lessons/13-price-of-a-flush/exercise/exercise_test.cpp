#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "lessons/13-price-of-a-flush/exercise/batcher.hpp"
#include "lessons/13-price-of-a-flush/incident/price_feed.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

using namespace std::chrono_literals;

constexpr const char* way_on = "queue one task only when you hold a flush back";

constexpr std::int64_t least_batch = 8;
constexpr WaterMarks roomy_marks{.low = 8 << 20, .high = 16 << 20};

/// A handler above the batcher, which answers whatever the channel reads.
struct Responder final : ChannelHandler {
    std::function<void()> respond;

    void channel_read(ChannelHandlerContext& /*context*/, Ref<Message> /*request*/) override {
        respond();
    }
};

/// One client and its batcher.
class Client {
public:
    explicit Client(Trial& trial, ByteCount socket_size = 8192, WaterMarks marks = roomy_marks)
        : trial_(trial),
          connection_(trial.connect(
              {.socket = {.send_buffer_size = socket_size}, .channel = {.water_marks = marks}},
              [](const sim::Connection& opened) {
                  opened.channel.pipeline().add_first("batcher", make_batcher());
              })) {}

    [[nodiscard]] const sim::Connection& connection() const { return connection_; }

    Promise write_tick() { return connection_.channel.write(next_tick()); }
    Promise write_and_flush_tick() { return connection_.channel.write_and_flush(next_tick()); }

    void write_and_flush(std::int64_t count) {
        for (std::int64_t tick = 0; tick < count; ++tick) {
            write_and_flush_tick();
        }
    }

    /// Begins a burst, from "feed" or "loop".
    void publish(std::int64_t count, const char* thread = "feed") {
        trial_.step(fmt::format("the {} writes and flushes {} tick{}", thread, Shown(count).text,
                                count == 1 ? "" : "s"));
        begin_burst();
        trial_.sim().on(thread, [&] { write_and_flush(count); });
    }

    void begin_burst() {
        ticks_before_burst_ = published_;
        calls_before_burst_ = connection_.socket.system_calls();
    }

    void expect_all_sent() {
        trial_.step("the loop runs until it has nothing to do");
        trial_.settle();
        if (const std::int64_t sent = ticks_sent(); sent != published_) {
            expect("Ticks that the kernel has taken", sent, published_, why_not_sent());
        }
        expect_that(connection_.socket.accepted_bytes() == wanted_,
                    "The ticks were not sent once each and in order.");
        std::erase_if(ticks_, [](const Ref<ByteBuf>& tick) { return tick->ref_count() == 1; });
        expect("Ticks not yet released", ticks_.size(), 0,
               "Every tick has gone, and something still holds a Ref to one.");
    }

    void expect_burst_sent_in_few_calls() {
        expect_all_sent();
        const std::int64_t ticks = published_ - ticks_before_burst_;
        const std::int64_t calls = connection_.socket.system_calls() - calls_before_burst_;
        const std::int64_t budget = (ticks + least_batch - 1) / least_batch;
        expect_that(calls <= budget,
                    fmt::format("A burst of {} ticks took {} system calls, and the budget is {}.\n"
                                "Each flush that you pass on is a system call. While more ticks "
                                "are on their way, hold it back until you have at least {}.",
                                ticks, calls, budget, least_batch));
    }

    /// The first tasks are the burst's ticks, so tick N reaches the batcher after N of them. The
    /// batcher may queue one of its own for each tick, and those take no time.
    void work_through_the_burst() {
        trial_.step("the loop works through its queue, at 50 microseconds a task");
        constexpr auto task_time = 50us;
        std::int64_t free_tasks = published_ - ticks_before_burst_;
        for (std::int64_t tasks = ticks_before_burst_;
             ticks_sent() < published_ && trial_.sim().loop().queued_tasks() > 0;) {
            if (const auto held = (tasks - ticks_sent()) * task_time; held > 1ms) {
                expect_that(false,
                            fmt::format("Tick {} has been held for {} microseconds, and the limit "
                                        "is 1,000.\nA task or a timer waits its turn at the back "
                                        "of a long queue. Also pass a flush on once you hold "
                                        "enough of them.",
                                        ticks_sent() + 1, Shown(held.count()).text));
            }
            trial_.sim().run_task();
            if (tasks < published_ || --free_tasks < 0) {
                ++tasks;
                trial_.sim().wait(task_time);
            }
        }
    }

    void close_after(std::int64_t count, const char* thread) {
        publish(count, thread);
        trial_.step(fmt::format("the {} closes the channel", thread));
        Promise closed;
        trial_.sim().on(thread, [&] { closed = connection_.channel.close(); });
        trial_.settle();
        expect("Ticks that the kernel has taken", ticks_sent(), published_,
               "A close fails whatever is unflushed, and does not wait for your task. Without the "
               "batcher these ticks would have gone, so pass on the flush that you hold first.");
        expect_that(!connection_.channel.is_open() && closed.is_success(),
                    "The close has not succeeded.\nPass it on with the promise that it came with.");
    }

private:
    [[nodiscard]] std::int64_t ticks_sent() const {
        return connection_.socket.sent() / feed::tick_size;
    }

    [[nodiscard]] Ref<ByteBuf> next_tick() {
        const std::string text = feed::tick(published_++);
        wanted_ += text;
        return ticks_.emplace_back(trial_.sim().buffer(text));
    }

    [[nodiscard]] const char* why_not_sent() {
        if (!connection_.channel.is_open()) {
            return "The channel is closed, and nobody asked for that.";
        }
        if (ticks_sent() > published_) {
            return "Each tick must be sent once.";
        }
        const bool is_unflushed = has_unflushed(connection_.channel);
        if (trial_.moves_with_the_clock()) {
            return "The loop is asleep, and the rest are waiting for a timer. That delays every "
                   "lone tick, and saves nothing. Flush as soon as the queued work is done.";
        }
        return is_unflushed
                   ? "The rest are unflushed, and the loop is asleep. Nothing is going to flush "
                     "them. Each time that you hold a flush back, something must be sure to pass "
                     "it on, even for one that a listener makes from inside your flush."
                   : "They are not in the outbound buffer, so they were dropped or kept. Let every "
                     "write through: it costs no system call. Only flushes need holding back.";
    }

    Trial& trial_;
    sim::Connection connection_;
    int published_ = 0;
    std::vector<Ref<ByteBuf>> ticks_;  // Less those that were seen to be released.
    std::string wanted_;
    std::int64_t ticks_before_burst_ = 0;
    std::int64_t calls_before_burst_ = 0;
};

TEST(Batching, ALoneTickGoesAtOnceEveryTime) {
    Trial trial(way_on);
    Client client(trial);
    for (int round = 0; round < 3; ++round) {
        client.publish(1);
        client.expect_all_sent();
    }
    trial.let_months_pass("the market is closed");
    client.publish(1);
    client.expect_all_sent();
}

TEST(Batching, TicksWrittenOnTheLoopShareACall) {
    Trial trial(way_on);
    Client client(trial);
    client.publish(5, "loop");
    client.expect_burst_sent_in_few_calls();
}

TEST(Batching, ABusyLoopHoldsNoTickForLong) {
    Trial trial(way_on);
    Client client(trial);
    client.publish(any_between(90, 110));
    client.work_through_the_burst();
    client.expect_burst_sent_in_few_calls();
}

TEST(Batching, ALoneTickIsNotPutOffAgainAndAgain) {
    Trial trial(way_on);
    Client client(trial);
    client.publish(1);
    client.work_through_the_burst();
    client.expect_all_sent();
}

void send_from_a_listener_after(Trial& trial, Client& client, int count) {
    trial.step(fmt::format(
        "the loop sends a burst of {}, whose last tick has a listener that sends another", count));
    trial.on_loop([&] {
        client.write_and_flush(count - 1);
        client.write_tick().add_listener([&](const Promise&) { client.write_and_flush_tick(); });
        client.connection().channel.flush();
    });
    client.expect_all_sent();
}

TEST(Batching, ATickSentFromAListenerIsNotLeftBehind) {
    Trial trial(way_on);
    Client client(trial, 1 << 20);
    send_from_a_listener_after(trial, client, 1);
}

TEST(Batching, AListenerMayFollowABurstOfAnyLength) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, 1 << 20);
    for (int count = 1; count <= 21; ++count) {
        send_from_a_listener_after(trial, client, count);
    }
}

TEST(Batching, TheLastTickBeforeACloseIsSent) {
    Trial trial(way_on);
    Client(trial).close_after(1, "loop");
}

TEST(Batching, ACloseMayFollowABurstOfAnyLength) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    for (int count = 0; count <= 22; ++count) {
        Client(trial).close_after(count, "feed");
    }
}

TEST(Batching, RepliesToOneReadShareACall) {
    Trial trial(way_on);
    Client client(trial);
    const auto responder = std::make_shared<Responder>();
    responder->respond = [&] { client.write_and_flush(any_between(17, 24)); };
    trial.on_loop([&] { client.connection().channel.pipeline().add_last("responder", responder); });
    trial.step("the client asks for prices, and a handler writes and flushes each");
    sim::Simulation::peer_write(client.connection(), "prices?");
    client.expect_burst_sent_in_few_calls();
    client.publish(any_between(2, 7));
    client.expect_burst_sent_in_few_calls();
}

TEST(Batching, OneFlushMayStandForManyTicks) {
    Trial trial(way_on);
    Client client(trial);
    trial.step("the loop writes some ticks, and flushes once");
    trial.on_loop([&] {
        for (std::int64_t left = any_between(25, 31); left > 0; --left) {
            client.write_tick();
        }
    });
    trial.settle();
    trial.on_loop([&] { client.connection().channel.flush(); });
    client.expect_burst_sent_in_few_calls();
}

TEST(Batching, ASlowClientGetsEveryTick) {
    Trial trial(way_on);
    Client client(trial, any_between(100, 300), any_marks(300, 900));
    for (int burst = 0; burst < 3; ++burst) {
        client.publish(any_between(17, 23));
        trial.settle();
    }
    trial.let_months_pass("the client reads nothing");
    trial.step("the client reads until no more comes");
    while (client.connection().socket.held() > 0) {
        trial.sim().peer_read(client.connection());
        trial.settle();
    }
    client.expect_all_sent();
}

TEST(Batching, AnUnwritableChannelHasTheSameBudget) {
    Trial trial(way_on);
    Client client(trial);
    trial.step("a rate limiter holds the channel unwritable");
    trial.on_loop([&] { client.connection().channel.set_user_defined_writability(1, false); });
    trial.settle();
    client.publish(any_between(17, 24));
    client.expect_burst_sent_in_few_calls();
}

TEST(Batching, EachClientHasABatcherOfItsOwn) {
    Trial trial(way_on);
    Client first(trial);
    Client second(trial);
    Client third(trial);
    const std::array clients{&first, &second, &third};
    for (const std::int64_t count : {std::int64_t{1}, least_batch}) {
        trial.step(fmt::format("the feed sends a burst of {} to three clients, by turns", count));
        std::ranges::for_each(clients, &Client::begin_burst);
        trial.sim().on("feed", [&] {
            for (std::int64_t tick = 0; tick < count; ++tick) {
                std::ranges::for_each(clients, &Client::write_and_flush_tick);
            }
        });
        std::ranges::for_each(clients, &Client::expect_burst_sent_in_few_calls);
    }
}

TEST(Batching, EveryBurstHasItsOwnBudget) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, 1 << 20);
    for (int count = 1; count <= 33; ++count) {
        client.publish(count, count % 2 == 0 ? "feed" : "loop");
        client.expect_burst_sent_in_few_calls();
        client.publish(least_batch);
        client.expect_burst_sent_in_few_calls();
    }
}

TEST(Batching, ABurstMayHaveThousandsOfTicks) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, 1 << 20);
    client.publish(any_between(1, 7));
    client.expect_all_sent();
    trial.let_months_pass("the market is closed");
    client.publish(any_between(4200, 4400));
    client.work_through_the_burst();
    client.expect_burst_sent_in_few_calls();
    client.publish(1);
    client.expect_all_sent();
}

TEST(Batching, ALoneTickGoesAtOnceAfterAThousandOthers) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, 1 << 20);
    trial.step("the feed sends ticks, with a pause after each");
    for (std::int64_t left = any_between(1100, 1200); left > 0; --left) {
        trial.sim().on("feed", [&] { client.write_and_flush_tick(); });
        trial.settle();
        if (client.connection().channel.pending_bytes() > 0) {
            break;
        }
    }
    client.expect_all_sent();
}

TEST(Batching, ABurstGoesWholeInAFewCalls) {
    Trial trial(way_on);
    Client client(trial, 8192, WaterMarks{});
    client.publish(feed::ticks_in_burst);
    client.expect_burst_sent_in_few_calls();
}

}  // namespace
}  // namespace highwater::lessons
