#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lessons/17-queues-that-count/incident/slow_login.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr const char* way_on = "go on from channel_read, when the broker's answer comes";
constexpr const char* must_count =
    "Each held write must count towards pending, or a producer that asks is_writable() is never "
    "stopped. A PendingWriteQueue charges for what it holds.";

/// Stands between the gate and the socket, and sees each write that passes the gate.
struct Outlet final : ChannelHandler {
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        const std::string text = bytes_of(*message);
        on_write(text);
        if (text == refused) {
            promise.try_failure(make_error(ErrorKind::encoder, "this one cannot be encoded"));
        } else {
            context.write(std::move(message), promise);
        }
    }

    std::function<void(const std::string&)> on_write;
    std::optional<std::string> refused;
};

/// Stands behind the gate, where the rest of the program would.
struct Application final : ChannelHandler {
    void channel_read(ChannelHandlerContext& /*context*/, Ref<Message> message) override {
        received += bytes_of(*message);
    }
    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (!context.channel().is_writable() && when_unwritable) {
            std::exchange(when_unwritable, nullptr)();
        }
        context.fire_channel_writability_changed();
    }
    void channel_inactive(ChannelHandlerContext& /*context*/) override { when_inactive(); }

    std::string received;
    std::function<void()> when_unwritable;
    std::function<void()> when_inactive = [] {};
};

/// One connection to the broker. Rule 1 and the order are checked as each write passes the gate.
class Link {
public:
    explicit Link(Trial& trial, WaterMarks marks = shipping_marks, int batches_to_ship = 0,
                  const std::function<void(Link&)>& before_active = nullptr)
        : trial_(trial), marks_(marks), shipper_(std::make_shared<LogShipper>(batches_to_ship)) {
        outlet->on_write = [this](const std::string& text) { expect_may_pass(text); };
        shipper_->before_write = [this] {
            made_.push_back(LogShipper::text_of(shipper_->written() - 1));
            expect_little_held();
        };
        trial.step(
            fmt::format("the connection is up; the high mark is {}", Shown(marks.high).text));
        trial.connect({.socket = {.send_buffer_size = 4096}, .channel = {.water_marks = marks}},
                      [&](const sim::Connection& connection) {
                          begin(connection);
                          if (before_active) {
                              before_active(*this);
                          }
                      });
        trial.settle();
        expect("What the broker has got", socket().accepted_bytes(), std::string(login_text),
               "The gate writes and flushes the login when the channel becomes active.");
    }

    [[nodiscard]] Channel& channel() const { return connection_->channel; }
    [[nodiscard]] const Promise& promise_of(std::size_t write) const { return promises_.at(write); }
    [[nodiscard]] const std::string& text_of(std::size_t write) const { return made_.at(write); }

    /// On the loop.
    void write_now(ByteCount size) {
        std::string text = fmt::format("write {} ", made_.size() + 1);
        text.resize(static_cast<std::size_t>(size), '.');
        made_.push_back(text);
        Ref<ByteBuf> buffer = ByteBufAllocator(meter_).direct_buffer(size);
        buffer->write_string(text);
        channel().write_and_flush(std::move(buffer),
                                  promises_.emplace_back(channel().new_promise()));
    }

    void write(std::int64_t count, ByteCount size) {
        trial_.step(fmt::format("the program writes and flushes {} x {} bytes", count, size));
        trial_.on_loop([&] {
            for (std::int64_t done = 0; done < count; ++done) {
                write_now(size);
            }
        });
        trial_.settle();
    }

    void broker_sends(std::string_view text, std::string_view caption) {
        trial_.step(caption);
        sim::Simulation::peer_write(*connection_, text);
        trial_.settle();
    }

    void accept(std::string_view caption = "the broker accepts the login") {
        is_accepted_ = true;
        broker_sends(welcome_text, caption);
    }

    void lose_connection() {
        trial_.step("the broker hangs up");
        sim::Simulation::peer_shutdown_output(*connection_);
        trial_.settle();
    }

    void remove_gate() {
        trial_.step("the gate is removed from the pipeline");
        trial_.on_loop([this] { channel().pipeline().remove("gate"); });
        trial_.settle();
    }

    void expect_counted(ByteCount count, ByteCount size) const {
        const ByteCount pending = channel().pending_bytes();
        expect_that(pending >= count * size,
                    fmt::format("The gate holds {} bytes, and pending is {}.\n{}",
                                Shown(count * size).text, Shown(pending).text, must_count));
    }

    void expect_shipped(int batches) const {
        expect("Batches that the shipper has written", shipper_->written(), batches,
               "The shipper starts at channel_active, and goes on at channel_writability_changed. "
               "The gate must pass both events on.");
    }

    void read_everything() {
        trial_.step("the broker reads until no more comes");
        do {
            trial_.sim().peer_read(*connection_);
            trial_.settle();
        } while (socket().held() > 0);

        expect_that(
            channel().is_open(),
            "The channel was closed.\nThe broker accepted the login, however long it took.");
        expect(
            "Writes that have passed the gate", passed_, made_.size(),
            "Once the login is accepted no write may stay in the gate. That includes one which a "
            "listener or a handler makes while the gate is passing writes on, or is flushing.");
        expect_that(
            !has_unflushed(channel()),
            "Writes that were flushed wait in the outbound buffer, unflushed.\nA flush that "
            "came while they were held did nothing for them. Flush after passing them on, "
            "and let every later flush through.");
        for (std::size_t write = 0; write < promises_.size(); ++write) {
            expect_that(promises_[write].is_success() || made_[write] == outlet->refused,
                        fmt::format("Write {} was sent, and its promise has not succeeded.\nPass "
                                    "each message on with the promise that came with it.",
                                    write + 1));
        }
        expect_nothing_left();
    }

    void expect_all_failed() const {
        for (std::size_t write = 0; write < promises_.size(); ++write) {
            const Promise& promise = promises_[write];
            expect(
                fmt::format("The promise of write {}", write + 1),
                !promise.is_done()     ? "not done"
                : promise.is_success() ? "succeeded"
                                       : "failed",
                "failed",
                "This write can never be sent, and Netty does not know of the gate's queue. Fail "
                "what is held when the gate leaves the pipeline, which it also does at the very "
                "end of a close.");
        }
        expect_nothing_left();
    }

    const std::shared_ptr<Outlet> outlet = std::make_shared<Outlet>();
    const std::shared_ptr<Application> application = std::make_shared<Application>();

private:
    [[nodiscard]] sim::ScriptedSocket& socket() const { return connection_->socket; }

    void begin(const sim::Connection& connection) {
        connection_.emplace(connection);
        channel().pipeline().add_last("outlet", outlet);
        channel().pipeline().add_last("gate", make_login_gate());
        channel().pipeline().add_last("application", application);
        channel().pipeline().add_last("shipper", shipper_);
    }

    void expect_may_pass(const std::string& text) {
        if (!std::exchange(has_login_passed_, true)) {
            expect_that(text == login_text,
                        "The first write to leave the gate was not the login.\nThe gate writes and "
                        "flushes the login when the channel becomes active.");
            return;
        }
        expect_that(is_accepted_,
                    "A write passed the gate, and the login has not been accepted.\nUntil then "
                    "every write stays in the gate, or fails.");
        const auto number = std::ranges::find(made_, text) - made_.begin() + 1;
        expect_that(number <= std::ssize(made_),
                    "A message passed the gate that the program never wrote.\nPass each message on "
                    "as it came.");
        ++passed_;
        expect_that(number == passed_,
                    fmt::format("Write {} passed the gate when it was the turn of write {}.\n"
                                "Writes go on once each and in order. Passing one on can call a "
                                "listener or a handler that writes, and that new write belongs "
                                "behind all that are still held.",
                                number, passed_));
    }

    void expect_little_held() const {
        const ByteCount held = (std::ssize(made_) - passed_) * log_batch_size;
        expect_that(held <= marks_.high + log_batch_size,
                    fmt::format("The shipper has {} bytes for the gate to hold, and the channel is "
                                "still writable.\n{}",
                                Shown(held).text, must_count));
    }

    void expect_nothing_left() const {
        expect("Pending", channel().pending_bytes(), 0,
               "No write waits any more, so every charge must have been refunded.");
        expect("Buffers not yet released", meter_->buffers.load(), 0,
               "Every write is over, and something still holds a Ref to its message.");
    }

    Trial& trial_;
    WaterMarks marks_;
    std::shared_ptr<LogShipper> shipper_;
    std::shared_ptr<BufferMeter> meter_ = std::make_shared<BufferMeter>();
    std::optional<sim::Connection> connection_;
    std::vector<std::string> made_;
    std::deque<Promise> promises_;
    std::int64_t passed_ = 0;
    bool has_login_passed_ = false;
    bool is_accepted_ = false;
};

TEST(Gating, HeldWritesCountTowardsPending) {
    Trial trial(way_on);
    Link link(trial);
    const ByteCount count = any_between(3, 6);
    const ByteCount size = any_between(500, 900);
    link.write(count, size);
    link.expect_counted(count, size);
}

TEST(Gating, HeldWritesAreSentWhenTheLoginIsAccepted) {
    Trial trial(way_on);
    Link link(trial);
    link.write(any_between(3, 6), any_between(20, 200));
    link.accept();
    link.read_everything();
}

TEST(Gating, LaterWritesPassStraightThrough) {
    Trial trial(way_on);
    Link link(trial);
    link.accept();
    link.write(any_between(2, 4), any_between(20, 200));
    link.read_everything();
}

TEST(Gating, AWriteThatComesBeforeChannelActiveIsHeldToo) {
    Trial trial(way_on);
    const ByteCount size = any_between(20, 200);
    trial.step("the program will write once the gate is added, and before channel_active");
    Link link(trial, shipping_marks, 0, [&](Link& early) { early.write_now(size); });
    link.expect_counted(1, size);
    link.accept();
    link.read_everything();
}

TEST(Gating, OnlyTheAnswerToTheLoginIsKeptFromTheProgram) {
    Trial trial(way_on);
    Link link(trial);
    link.accept();
    link.broker_sends("ACK", "the broker sends something else");
    expect(
        "What the next handler has read", link.application->received, "ACK",
        "The gate keeps the answer to the login, and passes on all that the broker sends later.");
}

TEST(Gating, AWriteFromTheWritabilityEventStaysBehindTheHeldOnes) {
    Trial trial(way_on);
    const ByteCount count = any_between(3, 6);
    const ByteCount size = any_between(300, 900);
    // The queue's charges come to the mark exactly, so the first entry takes pending past it.
    const auto high =
        static_cast<std::int32_t>(count * (size + trial.sim().release().pending_write_overhead));
    Link link(trial, {.low = high / 2, .high = high});
    link.write(count, size);
    link.application->when_unwritable = [&] { link.write_now(20); };
    link.accept(
        "the login is accepted; the program makes one more write when the channel turns "
        "unwritable");
    link.read_everything();
}

TEST(Gating, AWriteFromTheListenerOfAFailedWriteStaysBehindTheHeldOnes) {
    Trial trial(way_on);
    Link link(trial);
    link.write(any_between(3, 6), any_between(20, 200));
    link.outlet->refused = link.text_of(1);
    link.promise_of(1).add_listener([&](const Promise&) { link.write_now(20); });
    link.accept(
        "the login is accepted; write 2 cannot be encoded, and its listener makes one more write");
    link.read_everything();
}

TEST(Gating, AWriteFromTheListenerOfASentWriteIsNotLeftInTheGate) {
    Trial trial(way_on);
    Link link(trial);
    link.write(any_between(2, 4), any_between(20, 200));
    link.promise_of(0).add_listener([&](const Promise&) { link.write_now(20); });
    link.accept("the login is accepted; the listener of write 1 makes one more write");
    link.read_everything();
}

TEST(Gating, ALostConnectionFailsTheHeldWrites) {
    Trial trial(way_on);
    Link link(trial);
    link.write(any_between(2, 6), any_between(20, 900));
    link.lose_connection();
    link.expect_all_failed();
}

TEST(Gating, ARefusedLoginClosesTheChannelAndFailsTheHeldWrites) {
    Trial trial(way_on);
    Link link(trial);
    link.write(any_between(2, 6), any_between(20, 900));
    link.broker_sends("DENIED\n", "the broker refuses the login");
    expect_that(!link.channel().is_open(),
                "The channel is still open.\nThe gate closes it when the login is refused.");
    link.expect_all_failed();
}

TEST(Gating, RemovingTheGateFailsAndRefundsTheHeldWrites) {
    Trial trial(way_on);
    Link link(trial);
    link.write(any_between(4, 6), any_between(600, 900));
    link.remove_gate();
    link.expect_all_failed();
}

TEST(Gating, AWriteThatIsMadeDuringTheCloseFailsToo) {
    Trial trial(way_on);
    Link link(trial);
    link.write(2, any_between(20, 900));
    link.application->when_inactive = [&] { link.write_now(20); };
    trial.step("the program closes the channel, and writes again from channel_inactive");
    trial.on_loop([&] { link.channel().close(); });
    trial.settle();
    link.expect_all_failed();
}

TEST(Gating, TheGateMayBeRemovedOnceItIsOpen) {
    Trial trial(way_on);
    Link link(trial);
    link.write(any_between(8, 12), any_between(600, 900));
    link.accept();
    link.remove_gate();
    link.read_everything();
}

TEST(Gating, EachConnectionHasAGateOfItsOwn) {
    Trial trial(way_on);
    Link slow(trial);
    Link quick(trial);
    slow.write(2, 300);
    quick.write(3, 100);
    quick.accept();
    quick.read_everything();
    slow.write(1, 300);
    slow.expect_counted(3, 300);
    slow.accept();
    slow.read_everything();
}

TEST(Gating, AProducerThatNeverAsksLosesNothing) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Link link(trial);
    const ByteCount count = any_between(1100, 1300);
    link.write(count, 100);
    link.expect_counted(count, 100);
    link.accept();
    link.read_everything();
}

TEST(Gating, TheShipperWaitsForASlowLoginAndThenShipsEverything) {
    Trial trial(way_on);
    const auto batches = static_cast<int>(any_between(15, 25));
    Link link(trial, shipping_marks, batches);
    trial.let_months_pass("the broker does not answer");
    link.accept();
    link.read_everything();
    link.expect_shipped(batches);
}

}  // namespace
}  // namespace highwater::lessons
