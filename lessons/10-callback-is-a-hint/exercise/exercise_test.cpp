#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lessons/10-callback-is-a-hint/incident/large_order.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr const char* way_on = "go on from channel_writability_changed";

using Sizes = std::vector<ByteCount>;

Sizes any_sizes(std::int64_t count, ByteCount least, ByteCount most) {
    Sizes sizes(static_cast<std::size_t>(count));
    std::ranges::generate(sizes, [&] { return any_between(least, most); });
    return sizes;
}

/// The handler below the pump, through which a test sees each write and does its own part.
struct Witness final : ChannelHandler {
    std::function<void(const std::string& bytes)> before_write;
    std::function<void()> after_next_write;
    bool flushes_when_unwritable = false;

    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        before_write(bytes_of(*message));
        context.write(std::move(message), promise);
        if (const auto call = std::exchange(after_next_write, nullptr)) {
            call();
        }
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (flushes_when_unwritable && !context.channel().is_writable()) {
            context.flush();
        }
        context.fire_channel_writability_changed();
    }
};

/// One connection and its pump. Order A's header is all 'A' and its body all 'a', and so on round
/// the alphabet. Rules 1, 2 and 4 are checked at every write, and rule 3 whenever all is quiet.
class Warehouse {
public:
    explicit Warehouse(Trial& trial, WaterMarks marks = pump_marks, ByteCount socket_size = 4096)
        : trial_(trial), outbox_(trial.sim().allocator()) {
        witness_->before_write = [this](const std::string& bytes) { expect_due(bytes); };
        trial.connect(
            {.socket = {.send_buffer_size = socket_size}, .channel = {.water_marks = marks}},
            [this](const sim::Connection& connection) {
                connection_.emplace(connection);
                below_ = &channel().pipeline().add_last("witness", witness_);
                channel().pipeline().add_last("pump", make_pump(outbox_));
            });
    }

    [[nodiscard]] Channel& channel() const { return connection_->channel; }
    [[nodiscard]] sim::ScriptedSocket& socket() const { return connection_->socket; }
    [[nodiscard]] Witness& witness() const { return *witness_; }

    /// Fills the outbox and tells the pump, within whatever is going on.
    void add(const Sizes& bodies, ByteCount header_size = 8) {
        for (const ByteCount size : bodies) {
            const auto letter = static_cast<char>('A' + starts_.size() % 26);
            const std::string header(static_cast<std::size_t>(header_size), letter);
            const std::string body(static_cast<std::size_t>(size),
                                   static_cast<char>(letter - 'A' + 'a'));
            starts_.push_back(wanted_.size());
            wanted_.append(header).append(body);
            outbox_.push(header, body);
        }
        trial_.on_loop([this] { head().fire_user_event_triggered(OutboxFilled{}); });
    }

    void place(const Sizes& bodies, ByteCount header_size = 8) {
        std::string sizes;
        for (const ByteCount size : bodies) {
            sizes += (sizes.empty() ? " " : ", ") + std::to_string(size);
        }
        trial_.step(bodies.size() <= 12 ? "orders arrive, with bodies of" + sizes + " bytes"
                                        : Shown(bodies.size()).text + " orders arrive");
        add(bodies, header_size);
        settle();
    }

    void write_from_another_thread(ByteCount size) {
        others_bytes_ += size;
        trial_.sim().on("app", [&] {
            below_->write_and_flush(
                trial_.sim().buffer(std::string(static_cast<std::size_t>(size), '#')));
        });
    }

    void fire_needless_event() {
        trial_.step("a writability event arrives, though nothing has changed");
        trial_.on_loop([this] { head().fire_channel_writability_changed(); });
        settle();
    }

    void reset() { trial_.sim().peer_reset(*connection_); }

    void read(ByteCount bytes) {
        trial_.sim().peer_read(*connection_, bytes);
        settle();
    }

    void read_every_order() {
        trial_.step("the peer reads until no more comes");
        do {
            read(sim::unlimited);
        } while (socket().held() > 0);
        expect("Bytes sent", socket().sent(), std::ssize(wanted_) + others_bytes_,
               channel().is_open() ? "Every order must go out."
                                   : "The channel was closed with orders still to send.");
    }

    void settle() {
        trial_.settle();
        const bool is_resting = channel().is_writable() && written_ < wanted_.size();
        const bool is_unflushed = has_unflushed(channel()) && socket().held() == 0;
        if (is_resting || is_unflushed) {
            const ByteCount sent = socket().sent() - others_bytes_;
            expect("Bytes of orders sent", sent, wanted_.size(), why_stuck(is_resting));
        }
    }

private:
    [[nodiscard]] ChannelHandlerContext& head() const { return channel().pipeline().head(); }

    void expect_due(const std::string& bytes) {
        trial_.expect_settings_kept();
        if (wanted_.compare(written_, bytes.size(), bytes) != 0) {
            const std::string due = wanted_.substr(written_);
            const auto [got, wanted] = std::ranges::mismatch(bytes, due);
            expect(
                "The next write (the headers are A, B, C, and their bodies a, b, c)",
                std::string(1, *got), wanted == due.end() ? "" : std::string(1, *wanted),
                why_out_of_turn(written_ + static_cast<std::size_t>(wanted - due.begin()), *got));
        }
        const auto next_order = std::ranges::lower_bound(starts_, written_);
        written_ += bytes.size();
        const bool begins_order = next_order != starts_.end() && *next_order < written_;
        expect_that(
            !begins_order || channel().is_writable(),
            "An order was begun while the channel was unwritable.\nAsk is_writable() before "
            "each order: events do not take turns, and nothing else knows the state.");
    }

    [[nodiscard]] const char* why_out_of_turn(std::size_t at, char letter) const {
        const auto begun = std::ranges::lower_bound(starts_, at) - starts_.begin();
        if (begun > 0 && letter == 'A' + (begun - 1) % 26) {
            return "An order was sent twice. A write or a flush can call your pump again before it "
                   "returns, so the order must have left the outbox by then.";
        }
        if (letter >= 'a') {
            return "Each order is its header and then its body, once.";
        }
        return std::ranges::binary_search(starts_, at)
                   ? "The order whose turn it is was passed over: it was dropped, or overtaken."
                   : "One order cut into another. Even a plain write can call your pump again, "
                     "by either of its events, and that inner call must not write.";
    }

    [[nodiscard]] const char* why_stuck(bool is_resting) {
        if (trial_.moves_with_the_clock()) {
            return "There is room, and the pump is waiting for a timer. Go on when the event "
                   "comes.";
        }
        if (!is_resting) {
            return "Some of it is written but not flushed, and so will never drain.";
        }
        return outbox_.is_empty()
                   ? "An order left the outbox, and was not written whole: it was dropped, or is "
                     "still kept."
                   : "The channel is writable, the outbox is not empty, and the pump rests. It may "
                     "stop only when one of those has changed, so it must ask both again after "
                     "its last flush.";
    }

    Trial& trial_;
    Outbox outbox_;
    std::shared_ptr<Witness> witness_ = std::make_shared<Witness>();
    std::optional<sim::Connection> connection_;
    ChannelHandlerContext* below_ = nullptr;
    std::string wanted_;
    std::vector<std::size_t> starts_;  // Of each order, in wanted_.
    std::size_t written_ = 0;
    ByteCount others_bytes_ = 0;
};

void expect_all_released(Trial& trial) {
    expect("Buffers not yet released", trial.sim().live().buffers.load(), 0,
           "Every order has gone, and something still holds a Ref to one.");
}

TEST(Pumping, SmallOrdersGoAtOnce) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    warehouse.place({100, 200});
    warehouse.read_every_order();
    expect_all_released(trial);
}

TEST(Pumping, AnOrderAboveTheHighMarkIsSentOnce) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    warehouse.place({3000, 100});
    warehouse.read_every_order();
}

TEST(Pumping, AnOrderMayHaveAnEmptyBody) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    warehouse.place({0});
    warehouse.place({0, any_between(1, 300), 0});
    warehouse.read_every_order();
}

TEST(Pumping, ASilentPeerLeavesOrdersInTheOutbox) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    warehouse.place(any_sizes(12, 700, 1000));
    trial.let_months_pass("the peer reads nothing");
    warehouse.place(any_sizes(2, 1, 20));
    warehouse.read_every_order();
}

TEST(Pumping, ThreeEventsForOneWriteDoNotFoolIt) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    trial.step("another thread writes a large message of its own, and the first event arrives");
    warehouse.write_from_another_thread(any_between(6000, 8000));
    trial.sim().run_task();
    warehouse.place(any_sizes(3, 100, 300));
    warehouse.read_every_order();
}

TEST(Pumping, ANeedlessEventChangesNothing) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    warehouse.fire_needless_event();
    warehouse.place(any_sizes(8, 1000, 1500));
    warehouse.fire_needless_event();
    warehouse.read_every_order();
}

TEST(Pumping, TheChannelMayChangeBeforeItsEventArrives) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    trial.step("a rate limiter holds the channel unwritable; its event is still in the queue");
    trial.on_loop([&] { warehouse.channel().set_user_defined_writability(1, false); });
    warehouse.place(any_sizes(3, 1, 300));
    trial.step("the rate limiter lets go");
    trial.on_loop([&] { warehouse.channel().set_user_defined_writability(1, true); });
    warehouse.read_every_order();
}

TEST(Pumping, NothingComesBetweenAHeaderAndItsBody) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    trial.step("a handler is added that flushes whenever the channel turns unwritable");
    warehouse.witness().flushes_when_unwritable = true;
    warehouse.place(any_sizes(4, 100, 300), /*header_size=*/any_between(2100, 3000));
    warehouse.read_every_order();
}

TEST(Pumping, OrdersMayArriveInTheMiddleOfAWriteOrAFlush) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    trial.step("a handler will place an order when it has passed on the next header");
    warehouse.witness().after_next_write = [&] { warehouse.add(any_sizes(1, 1, 300)); };
    warehouse.place(any_sizes(1, 1, 300));

    trial.step("a listener will place an order from inside the next flush");
    bool is_placed = false;
    warehouse.socket().on_call = [&](const sim::SocketCall&) {
        if (!std::exchange(is_placed, true)) {
            warehouse.add(any_sizes(1, 1, 300));
        }
    };
    warehouse.place(any_sizes(1, 1, 300));
    warehouse.read_every_order();
}

TEST(Pumping, EachConnectionHasAPumpOfItsOwn) {
    Trial trial(way_on);
    Warehouse first(trial);
    Warehouse second(trial);
    trial.step("a handler of one connection will place orders on another, from inside a write");
    first.witness().after_next_write = [&] { second.add(any_sizes(2, 1, 300)); };
    first.place(any_sizes(8, 1000, 1500));
    second.settle();
    second.place(any_sizes(8, 1000, 1500));
    second.read_every_order();
    first.read_every_order();
}

TEST(Pumping, AClosedChannelIsUnwritableToo) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    trial.step("the peer resets the connection");
    warehouse.reset();
    warehouse.place(any_sizes(12, 300, 500));
}

TEST(Pumping, ThousandsOfOrdersMayFitAtOnce) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Warehouse warehouse(trial, any_marks(4'000'000, 2'000'000'000), any_between(10'000, 20'000));
    warehouse.place(any_sizes(any_between(10'100, 10'500), 1, 20));
    warehouse.read_every_order();
}

TEST(Pumping, OrdersOfAnySizeMayComeAtAnyMoment) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Warehouse warehouse(trial, any_marks(300, 900), any_between(1000, 3000));
    trial.step("orders, small and large, arrive by turns with the peer's reads");
    for (int round = 0; round < 600; ++round) {
        warehouse.witness().flushes_when_unwritable = round % 100 >= 50;
        warehouse.add(any_sizes(any_between(1, 3), 1, 1000), any_between(1, 600));
        warehouse.read(any_between(1, 4000));
    }
    warehouse.read_every_order();
    warehouse.place({any_between(70'000, 140'000), 1});
    warehouse.read_every_order();
    expect_all_released(trial);
}

TEST(Pumping, TheWarehouseGetsEachOrderOnce) {
    Trial trial(way_on);
    Warehouse warehouse(trial);
    warehouse.place({100, 3000, 200, 300});
    warehouse.read_every_order();
}

}  // namespace
}  // namespace highwater::lessons
