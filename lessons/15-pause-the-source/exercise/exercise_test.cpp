#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "highwater/buffer/composite_byte_buf.hpp"
#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr const char* way_on = "go on from channel_writability_changed";

struct Side {
    WaterMarks marks = proxy_marks;
    ByteCount socket_size = 4096;
    ByteCount read_size = bytes_in_a_read;
    bool keeps_bytes = true;
};

struct Peer {
    std::string name;
    sim::Connection connection;
};

/// What one peer sends to the other. Rules 1 and 2 are checked whenever all is quiet.
class Transfer {
public:
    Transfer(Trial& trial, const Peer& from, const Peer& to)
        : trial_(trial),
          sender_(from.name),
          reader_(to.name),
          from_(from.connection),
          to_(to.connection) {}

    void send(ByteCount bytes) {
        trial_.step(fmt::format("{} sends {} bytes", sender_, Shown(bytes).text));
        std::string more;
        while (std::ssize(more) < bytes) {
            more += fmt::format("{:.<64}", file_.size() + more.size());
        }
        more.resize(static_cast<std::size_t>(bytes));
        file_ += more;
        sim::Simulation::peer_write(from_, more);
        settle();
    }

    void read_to_the_end(ByteCount at_a_time = sim::unlimited) {
        trial_.step(reader_ + " reads until no more comes");
        while (to_.socket.held() > 0) {
            trial_.sim().peer_read(to_, at_a_time);
            settle();
        }
        expect_that(file_.starts_with(to_.socket.accepted_bytes()) && unsent() == 0,
                    "The bytes were not sent once each and in order.");
    }

    void settle() {
        trial_.settle();
        const ByteCount limit = to_.channel.water_marks().high +
                                2 * ByteCount{from_.channel.options().max_bytes_per_read};
        if (unsent() > limit) {
            expect_that(false,
                        fmt::format("{} bytes are read and not sent, and the limit is {}.\n{}",
                                    Shown(unsent()).text, Shown(limit).text, where_they_are()));
        }
        const ByteCount due = std::ssize(file_) - (is_cut_short_ ? from_.socket.unread() : 0);
        const ByteCount sent = to_.socket.sent();
        const bool has_room = to_.socket.held() < to_.socket.send_buffer_size();
        if (sent < due && (has_room || !to_.channel.is_open())) {
            expect("Bytes that the kernel has taken for " + reader_, sent, due, why_stuck());
        }
        expect_that(trial_.sim().live().bytes <= most_live_bytes_,
                    "Buffers that have been sent are still in memory.\nSomething holds a Ref to "
                    "them: keep none after its write.");
    }

    /// The sender has sent its last byte. All of them are still due.
    void end() {
        trial_.step(sender_ + " closes");
        sim::Simulation::peer_shutdown_output(from_);
        settle();
    }

    /// From now on, only what was read is due.
    void cut_short(bool by_reset) {
        is_cut_short_ = true;
        if (by_reset) {
            trial_.step(sender_ + " resets the connection");
            trial_.sim().peer_reset(from_);
        } else {
            trial_.step("another part of the proxy closes the channel of " + sender_);
            trial_.on_loop([this] { from_.channel.close(); });
        }
        settle();
    }

    void limit_live_bytes(ByteCount most) { most_live_bytes_ = most; }

private:
    [[nodiscard]] ByteCount unsent() const {
        return std::ssize(file_) - from_.socket.unread() - to_.socket.sent();
    }

    [[nodiscard]] const char* where_they_are() const {
        if (!to_.channel.is_open()) {
            return "The channel that they were for is closed. Its peer is slow, not gone.";
        }
        if (to_.channel.pending_bytes() >= unsent()) {
            return "They are in the outbound buffer. Stop reading from the channel that they come "
                   "from as soon as the other is unwritable, and go on only when you have found "
                   "it writable again.";
        }
        return trial_.sim().live().bytes >= unsent()
                   ? "Some are not written, and wait in a queue of your own, which takes the same "
                     "memory. Leave them unread."
                   : "Some are neither written nor in their buffers: they were dropped, or copied. "
                     "What you have been handed must be written. It is the next read that you can "
                     "prevent.";
    }

    [[nodiscard]] const char* why_stuck() {
        if (!to_.channel.is_open()) {
            return "The channel was closed too soon. Closing fails every write that the kernel has "
                   "not taken, so close only when one last write is done, however long that takes.";
        }
        if (!from_.channel.is_open() && from_.socket.unread() > 0 && !is_cut_short_) {
            return "The channel that they come from was closed. It only has to wait.";
        }
        const bool is_unflushed = has_unflushed(to_.channel);
        if (trial_.moves_with_the_clock()) {
            return "The socket has room, and the relay is waiting for a timer. Netty tells you the "
                   "moment that there is room: go on then.";
        }
        if (is_unflushed) {
            return "Bytes are written but not flushed, so they cannot drain.";
        }
        return unsent() > 0
                   ? "Some bytes were read and never written: they were dropped, or are still kept."
                   : "The channel that they come from is paused, though the one that they are for "
                     "is writable. Pause a channel only while the channel that it feeds is full, "
                     "and resume it whenever that channel has room again.";
    }

    Trial& trial_;
    std::string sender_;
    std::string reader_;
    sim::Connection from_;
    sim::Connection to_;
    std::string file_;
    bool is_cut_short_ = false;
    ByteCount most_live_bytes_ = sim::unlimited;
};

/// A client, its origin, and their two relays.
struct Proxy {
    explicit Proxy(Trial& trial, const Side& to_client = {}, const Side& to_origin = {})
        : client{"the client", connect(trial, to_client, "to the client")},
          origin{"the origin", connect(trial, to_origin, "from the origin")},
          download(trial, origin, client),
          upload(trial, client, origin) {
        trial.on_loop([this] {
            Channel& first = client.connection.channel;
            Channel& second = origin.connection.channel;
            first.pipeline().add_last("relay", make_relay(second));
            second.pipeline().add_last("relay", make_relay(first));
        });
    }

    static sim::Connection connect(Trial& trial, const Side& side, const char* name) {
        return trial.connect(
            {.socket = {.send_buffer_size = side.socket_size, .keep_bytes = side.keeps_bytes},
             .channel = {.water_marks = side.marks,
                         .max_bytes_per_read = static_cast<std::int32_t>(side.read_size),
                         .name = name}});
    }

    void expect_both_closed() const {
        expect_that(!client.connection.channel.is_open() && !origin.connection.channel.is_open(),
                    "One peer has gone, nothing is left to send, and a channel is still open.\n"
                    "Nobody else will close it: the relay of the closed channel must close the "
                    "other. If it waits for a last write, that write must go to the other channel, "
                    "and be flushed.");
    }

    Peer client;
    Peer origin;
    Transfer download;
    Transfer upload;
};

void expect_all_released(Trial& trial) {
    expect("Buffers not yet released", trial.sim().live().buffers.load(), 0,
           "Both channels are closed, and something still holds a Ref to a buffer.");
}

TEST(Relaying, ASmallFileGoesAtOnce) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(1024);
    proxy.download.send(1);
    proxy.download.read_to_the_end();
}

TEST(Relaying, ASilentClientPinsLittleMemory) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(ByteCount{40} * bytes_in_a_read);
    trial.let_months_pass("nobody reads");
    proxy.download.settle();
}

TEST(Relaying, AClientThatReadsALittleAtATimeGetsEveryByte) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(any_between(15'000, 25'000));
    proxy.download.read_to_the_end(any_between(300, 900));
}

TEST(Relaying, AnUploadMovesWhileTheDownloadIsPaused) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(any_between(15'000, 25'000));
    proxy.upload.send(any_between(15'000, 25'000));
    proxy.upload.read_to_the_end();
    proxy.download.settle();
    proxy.download.read_to_the_end();
}

TEST(Relaying, ANeedlessEventLetsNoMoreIn) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(any_between(15'000, 25'000));
    trial.step("writability events arrive on both channels, though nothing has changed");
    for (int event = 0; event < 5; ++event) {
        for (const Peer* peer : {&proxy.client, &proxy.origin}) {
            trial.on_loop([peer] {
                peer->connection.channel.pipeline().head().fire_channel_writability_changed();
            });
            proxy.download.settle();
        }
    }
    proxy.download.read_to_the_end();
}

TEST(Relaying, TheEndOfTheFileIsNotCutOff) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(ByteCount{5} * bytes_in_a_read);
    proxy.download.end();
    trial.let_months_pass("the last KiB waits for the client");
    proxy.download.read_to_the_end();
    proxy.expect_both_closed();
    expect_all_released(trial);
}

TEST(Relaying, TheEndOfAnUploadIsNotCutOffEither) {
    Trial trial(way_on);
    Proxy proxy(trial, {}, {.marks = any_marks(8000, 12'000)});
    proxy.upload.send(any_between(20'000, 25'000));
    proxy.upload.end();
    proxy.upload.read_to_the_end(any_between(300, 900));
    proxy.expect_both_closed();
    expect_all_released(trial);
}

TEST(Relaying, AChannelMayCloseBeforeItHasReadAnything) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.upload.end();
    proxy.expect_both_closed();
}

TEST(Relaying, AnotherConnectionKeepsMoving) {
    Trial trial(way_on);
    Proxy first(trial);
    first.download.send(any_between(15'000, 25'000));
    trial.step("a second client connects");
    Proxy second(trial);
    second.download.send(ByteCount{3} * bytes_in_a_read);
    second.download.send(any_between(10'000, 15'000));
    second.download.read_to_the_end();
    first.download.settle();
    second.download.end();
    second.expect_both_closed();
    first.download.read_to_the_end();
    first.download.end();
    first.expect_both_closed();
}

TEST(Relaying, ALostClientClosesThePausedOrigin) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(any_between(15'000, 25'000));
    proxy.upload.cut_short(/*by_reset=*/true);
    proxy.expect_both_closed();
    expect_all_released(trial);
}

TEST(Relaying, WhatWasReadIsSentHoweverTheChannelEnds) {
    for (const bool by_reset : {false, true}) {
        Trial trial(way_on);
        Proxy proxy(trial, {.marks = any_marks(8000, 12'000)});
        proxy.download.send(any_between(20'000, 25'000));
        proxy.download.cut_short(by_reset);
        proxy.download.read_to_the_end(any_between(300, 900));
        proxy.expect_both_closed();
    }
}

TEST(Relaying, TheBoundFollowsTheMarksOfEachChannel) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Proxy proxy(trial, {.marks = any_marks(100, 300), .read_size = any_between(2000, 4000)},
                {.marks = any_marks(100'000, 200'000), .read_size = any_between(100, 200)});
    proxy.download.send(any_between(20'000, 25'000));
    proxy.upload.send(any_between(500'000, 600'000));
    proxy.download.read_to_the_end(any_between(300, 900));
    proxy.upload.read_to_the_end();
}

TEST(Relaying, AFileMayPauseThousandsOfTimes) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Proxy proxy(trial, {.marks = any_marks(200, 300), .socket_size = 200}, {.read_size = 64});
    proxy.download.limit_live_bytes(1000);
    proxy.download.send(any_between(270'000, 280'000));
    proxy.download.read_to_the_end();
}

// Each read is the same memory under a new name, and is handed to the relay as the channel would.
TEST(Relaying, AFileMayBeLargerThanAnIntCanSay) {
    constexpr ByteCount read_size = 16 << 20;
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Proxy proxy(trial, {.socket_size = read_size / 2, .keeps_bytes = false},
                {.read_size = read_size});
    const auto& [to_client, socket] = proxy.client.connection;
    const Ref<ByteBuf> memory = ByteBufAllocator().direct_buffer(read_size);
    memory->advance_writer(read_size);
    const std::int64_t reads = any_between(260, 280);
    trial.step(fmt::format("the origin sends {} reads of 16 MiB, and the client keeps up", reads));
    for (std::int64_t done = 1; done <= reads; ++done) {
        trial.on_loop([&] {
            auto read = make_ref<CompositeByteBuf>();
            read->add_component(memory);
            ChannelHandlerContext& head = proxy.origin.connection.channel.pipeline().head();
            head.fire_channel_read(std::move(read));
            head.fire_channel_read_complete();
        });
        for (trial.settle(); socket.held() > 0; trial.settle()) {
            trial.sim().peer_read(proxy.client.connection);
        }
        expect("Bytes that the kernel has taken", socket.sent(), done * read_size,
               "Every byte is passed on, however many have gone before it.");
    }
    trial.step("the origin sends one byte more");
    sim::Simulation::peer_write(proxy.origin.connection, "!");
    trial.settle();
    expect("Bytes that the kernel has taken", socket.sent(), reads * read_size + 1,
           "The client has room, so the origin must not stay paused, however much it has sent.");
}

TEST(Relaying, TheClientThatWasSilentGetsEveryByte) {
    Trial trial(way_on);
    Proxy proxy(trial);
    proxy.download.send(ByteCount{40} * bytes_in_a_read);
    trial.step("a second passes, and nobody reads");
    trial.let_pass(std::chrono::seconds(1));
    proxy.download.read_to_the_end();
}

}  // namespace
}  // namespace highwater::lessons
