#include <fmt/core.h>
#include <gtest/gtest.h>

#include <list>
#include <optional>
#include <string>

#include "lessons/09-high-mark-is-advice/incident/silent_peer.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr const char* way_on = "go on from channel_writability_changed";

struct Request {
    std::int64_t rows = rows_in_export;
    WaterMarks marks = export_marks;
    ByteCount socket_size = 4096;
    bool resets_at_once = false;
};

/// One client and its export. Rules 1 and 4 are checked at every fetch.
class Client {
public:
    Client(Trial& trial, const Request& request)
        : trial_(trial),
          request_(request),
          rows_(ByteBufAllocator(meter_), static_cast<int>(request.rows)) {
        rows_.before_fetch = [this] { expect_fetch_allowed(); };
        trial.step(fmt::format("a client connects for {} {} of 1,000 bytes; the high mark is {}",
                               Shown(request.rows).text, request.rows == 1 ? "row" : "rows",
                               Shown(request.marks.high).text));
        trial.connect({.socket = {.send_buffer_size = request.socket_size},
                       .channel = {.water_marks = request.marks}},
                      [this](const sim::Connection& connection) { begin(connection); });
        trial.settle();
    }

    void read(ByteCount bytes) {
        trial_.sim().peer_read(*connection_, bytes);
        trial_.settle();
        expect_moving();
    }

    void read_every_row(ByteCount at_a_time = 4096) {
        trial_.step(fmt::format("the client reads {} bytes at a time, until no more comes",
                                Shown(at_a_time).text));
        do {
            read(at_a_time);
        } while (socket().held() > 0);
        expect_rows_in_order();
        expect("Buffers not yet released", meter_->buffers.load(), 0,
               "Every row has gone, and something still holds a Ref to one.");
    }

    void reset() {
        trial_.step("the client resets the connection");
        trial_.sim().peer_reset(*connection_);
        trial_.settle();
    }

    void be_closed() {
        trial_.step("another part of the server closes the channel");
        trial_.on_loop([this] { channel().close(); });
        trial_.settle();
    }

    void expect_ended() {
        trial_.let_months_pass("the connection stays lost");
        expect("Buffers not yet released", meter_->buffers.load(), 0,
               "The channel is closed, and something still holds a Ref to a row.");
    }

    /// Unless the table has gone, the channel must be open and the socket full.
    void expect_moving() {
        const ByteCount sent = socket().sent();
        const ByteCount whole = request_.rows * Rows::row_size;
        if (sent < whole && (!channel().is_open() || socket().held() < request_.socket_size)) {
            expect("Bytes that the kernel has taken", sent, whole, why_stuck());
        }
    }

private:
    [[nodiscard]] Channel& channel() const { return connection_->channel; }
    [[nodiscard]] sim::ScriptedSocket& socket() const { return connection_->socket; }
    [[nodiscard]] ByteCount unsent() const {
        return rows_.fetched() * Rows::row_size - socket().sent();
    }

    void begin(const sim::Connection& connection) {
        connection_.emplace(connection);
        channel().pipeline().add_last("export", make_export(rows_));
        if (request_.resets_at_once) {
            socket().on_call = [this](const sim::SocketCall&) {
                trial_.sim().peer_reset(*connection_);
            };
        }
    }

    void expect_fetch_allowed() const {
        trial_.expect_settings_kept();
        expect_that(rows_.has_next(), "A row was fetched past the end.\nAsk has_next() first.");
        expect_that(channel().is_active(),
                    "A row was fetched for a channel that is closed.\nBefore each fetch ask "
                    "is_writable(), which is false from then on.");
        const ByteCount limit = request_.marks.high + 2 * Rows::row_size;
        if (const ByteCount held = unsent() + Rows::row_size; held > limit) {
            expect_that(false, fmt::format("{} bytes are fetched and not sent, and the limit is "
                                           "{}: the high mark plus two rows.\n{}",
                                           Shown(held).text, Shown(limit).text, where_they_are()));
        }
        expect_that(meter_->bytes <= limit + Rows::row_size,
                    "Rows that have been sent are still in memory.\nSomething holds a Ref "
                    "to them. Keep none after its write.");
    }

    [[nodiscard]] const char* where_they_are() const {
        if (channel().pending_bytes() >= unsent()) {
            return "They are in the outbound buffer: Netty refuses no write. Before each "
                   "fetch ask is_writable(), which knows this channel's marks, and return if it "
                   "says no.";
        }
        return meter_->bytes >= unsent()
                   ? "Some are not written, and wait in a queue of your own. That takes the same "
                     "memory, where pending cannot even see it. Leave them in the cursor."
                   : "Some are neither written nor in their buffers: they were dropped, or copied. "
                     "Ask whether there is room before you fetch a row, not after.";
    }

    [[nodiscard]] const char* why_stuck() {
        if (!channel().is_open()) {
            return "The channel was closed with rows still to send. This peer is slow, not gone. "
                   "close() fails the writes that still wait, so close only when the last row's "
                   "promise is done, or not at all.";
        }
        const bool is_unflushed = has_unflushed(channel());
        if (trial_.moves_with_the_clock()) {
            return "The socket has room, and the export is waiting for a timer. Netty tells you "
                   "the moment that there is room: go on then.";
        }
        if (is_unflushed) {
            return "Rows are written but not flushed, so they cannot drain. Flush before you stop.";
        }
        return unsent() > 0
                   ? "Some rows were fetched and never written: they were dropped, or are "
                     "still kept. A row that you have fetched must be written."
                   : "The channel is writable and rows are left, but the export has "
                     "stopped. Go on for as long as it is writable, and again whenever "
                     "channel_writability_changed finds it so. That call can come from inside your "
                     "own flush, and if you ignore it there, no other follows.";
    }

    void expect_rows_in_order() const {
        const std::string& sent = socket().accepted_bytes();
        std::string table;
        for (int row = 0; row < rows_.fetched(); ++row) {
            table += Rows::text_of(row);
        }
        expect_that(sent == table, "The rows were not sent once each and in order.");
    }

    Trial& trial_;
    Request request_;
    std::shared_ptr<BufferMeter> meter_ = std::make_shared<BufferMeter>();
    Rows rows_;
    std::optional<sim::Connection> connection_;
};

TEST(Exporting, ASmallTableGoesAtOnce) {
    Trial trial(way_on);
    Client client(trial, {.rows = 1});
    client.expect_moving();
    client.read_every_row();
}

TEST(Exporting, ASilentPeerPinsLittleMemory) {
    Trial trial(way_on);
    Client client(trial, {});
    client.expect_moving();
}

TEST(Exporting, APeerThatReadsALittleAtATimeGetsEveryRow) {
    Trial trial(way_on);
    Client client(trial, {.rows = any_between(15, 25)});
    client.read_every_row(any_between(300, 900));
}

TEST(Exporting, APeerMayBeSilentForMonths) {
    Trial trial(way_on);
    Client client(trial, {.rows = any_between(20, 30)});
    trial.let_months_pass("the client reads nothing");
    client.read(4096);
    trial.let_months_pass("the client is silent again");
    client.read_every_row();
}

TEST(Exporting, ALostConnectionEndsTheExport) {
    Trial trial(way_on);
    Client client(trial, {.rows = any_between(1'000'000'000, 2'000'000'000)});
    client.read(any_between(1, 4096));
    client.reset();
    client.expect_ended();
}

TEST(Exporting, AConnectionMayBeLostInTheMiddleOfAFlush) {
    Trial trial(way_on);
    Client client(trial, {.socket_size = 65'536, .resets_at_once = true});
    client.expect_ended();
}

TEST(Exporting, ACloseByTheServerEndsTheExport) {
    Trial trial(way_on);
    Client client(trial, {});
    client.be_closed();
    client.expect_ended();
}

TEST(Exporting, TheBoundFollowsLowMarks) {
    Trial trial(way_on);
    Client client(trial, {.rows = any_between(15, 25),
                          .marks = any_marks(100, 900),
                          .socket_size = 1000 * any_between(1, 4)});
    client.read_every_row(1000);
}

TEST(Exporting, EachClientHasAnExportOfItsOwn) {
    Trial trial(way_on);
    Client slow(trial, {.rows = any_between(20, 25), .marks = any_marks(8000, 10'000)});
    Client lost(trial, {});
    Client quick(trial, {.rows = any_between(10, 15), .marks = any_marks(100, 900)});
    lost.reset();
    quick.read_every_row();
    slow.read_every_row();
}

TEST(Exporting, TablesOfEveryLengthGoWhole) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    std::list<Client> clients;
    for (int rows = 0; rows <= 12; ++rows) {
        clients.emplace_back(trial, Request{.rows = rows}).read_every_row();
    }
}

TEST(Exporting, AFastPeerNeverFillsItsSocket) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, {.rows = any_between(10'100, 10'500),
                          .marks = any_marks(12'000'000, 2'000'000'000),
                          .socket_size = 12'000'000});
    client.expect_moving();
    client.read_every_row(12'000'000);
}

TEST(Exporting, TheBoundFollowsHighMarks) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, {.rows = any_between(500, 600), .marks = any_marks(100'000, 200'000)});
    client.read_every_row();
}

TEST(Exporting, AnExportMayPauseThousandsOfTimes) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, {.rows = any_between(10'100, 10'500), .marks = any_marks(3400, 4300)});
    client.read_every_row();
}

TEST(Exporting, ThePeerThatWasSilentGetsEveryRow) {
    Trial trial(way_on);
    Client client(trial, {});
    trial.step("a second passes, and the client reads nothing");
    trial.let_pass(std::chrono::seconds(1));
    client.read_every_row();
}

}  // namespace
}  // namespace highwater::lessons
