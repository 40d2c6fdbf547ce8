#include <fmt/core.h>
#include <gtest/gtest.h>

#include <chrono>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "highwater/buffer/file_region.hpp"
#include "lessons/14-failing-and-closing/incident/statement.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

using namespace std::chrono_literals;

constexpr const char* way_on = "go on from a listener or a timer";

/// The longest silence of a peer that must be kept.
constexpr Nanoseconds almost_too_long = patience - 1ms;

Parts any_parts(std::int64_t count, std::int64_t bad = 0, ByteCount size = statement::part_size) {
    return statement::parts(static_cast<int>(count), static_cast<int>(bad), size);
}

/// A part of any size that takes no memory, for a socket that keeps no bytes.
struct Attachment final : FileRegion {
    explicit Attachment(ByteCount size) : FileRegion("attachment", 0, size) {}

    ByteCount read(ByteCount /*from*/, std::span<std::byte> into) override {
        return std::ssize(into);
    }
    void check_file_size() override {}
};

/// A handler that cancels the write of a bad part, which so never reaches the encoder.
struct Censor final : ChannelHandler {
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        const auto* part = dynamic_cast<const statement::Part*>(message.get());
        if (part == nullptr || !part->text.empty() || !promise.cancel()) {
            context.write(std::move(message), promise);
        }
    }
};

/// One client and its download.
class Client {
public:
    Client(Trial& trial, Parts parts, ByteCount socket_size = statement::socket_size,
           const std::shared_ptr<Censor>& censor = nullptr)
        : trial_(trial) {
        for (const Ref<Message>& part : parts) {
            note(part);
        }
        trial.step(fmt::format("a client connects for {} part{}, {} bytes in all{}",
                               Shown(parts.size()).text, parts.size() == 1 ? "" : "s",
                               Shown(size_).text,
                               socket_size == 0 ? "; its socket has no room" : ""));
        const auto download =
            make_download(std::move(parts), [this](const Cause& cause) { report(cause); });
        trial.connect(
            {.socket = {.send_buffer_size = socket_size, .keep_bytes = size_ == std::ssize(text_)}},
            [&](const sim::Connection& connection) {
                connection_.emplace(connection);
                ChannelPipeline& pipeline = channel().pipeline();
                pipeline.add_last("encoder", std::make_shared<statement::PartEncoder>());
                if (censor) {
                    pipeline.add_last("censor", censor);
                }
                pipeline.add_last("download", download);
                pipeline.add_last("log", std::make_shared<statement::ErrorLog>());
            });
        trial.settle();
        moved_at_ = trial.sim().now();
    }

    [[nodiscard]] const sim::Connection& connection() const { return *connection_; }
    [[nodiscard]] Channel& channel() const { return connection_->channel; }
    [[nodiscard]] ByteCount unsent() const { return size_ - socket().sent(); }

    void wait(Nanoseconds time) {
        trial_.step(fmt::format("{} seconds pass", std::chrono::duration<double>(time).count()));
        trial_.let_pass(time);
    }

    /// Rules 1 and 5 are checked at every read.
    void read(ByteCount bytes) {
        expect_kept();
        const ByteCount before = socket().sent();
        trial_.sim().peer_read(*connection_, bytes);
        trial_.settle();
        if (socket().sent() == before) {
            expect("Bytes that the kernel has taken", before, size_,
                   "The socket has room. Every part must be written once, and flushed, without "
                   "waiting for the clock.");
        }
        moved_at_ = trial_.sim().now();
        for (; released_ < parts_.size() && parts_[released_].end <= socket().sent(); ++released_) {
            expect_released(released_);
        }
    }

    void read_after(Nanoseconds silence, ByteCount bytes) {
        wait(silence);
        trial_.step(fmt::format("the client reads {} bytes", Shown(bytes).text));
        read(bytes);
    }

    void read_slowly(Nanoseconds silence = 20s, ByteCount bytes = 1000) {
        while (unsent() > 0) {
            read_after(silence, bytes);
        }
    }

    void expect_delivered() {
        expect("Bytes that the kernel has taken", socket().sent(), size_,
               "Every part must be written once, and flushed.");
        expect_that(socket().accepted_bytes() == text_, "The parts were not sent in order.");
        expect_that(!expect_ended(), "All was sent, so the report must be null, for success.");
    }

    void expect_closed_on_time() {
        wait(moved_at_ + almost_too_long - trial_.sim().now());
        expect_kept();
        wait(patience + 2s - almost_too_long);
        expect_that(!channel().is_open(),
                    socket().sent() == 0
                        ? "The peer has never taken a byte, and is still there after 32 seconds.\n"
                          "The clock must run from the start, and not only from the first progress."
                        : "The peer has taken nothing for 32 seconds, and is still there.\nClose "
                          "it 30 seconds after the kernel last took bytes, whatever else has "
                          "happened. Close at once: a dead peer never takes a last write. A longer "
                          "timeout only keeps dead peers longer.");
        expect_ended();
    }

    void expect_failed_with(ErrorKind kind) {
        expect("The cause reported", std::string(name_of(kind_of(expect_ended()))),
               std::string(name_of(kind)),
               "Report the cause of the first write that failed. The close that follows from it "
               "says nothing of the reason.");
    }

    /// The parts before the bad one may go, in order, and no others.
    void expect_stopped_at_bad_part(ErrorKind kind = ErrorKind::encoder) {
        while (socket().held() > 0) {
            trial_.sim().peer_read(*connection_);
            trial_.settle();
        }
        expect_that(text_.substr(0, bad_part_at_.value()).starts_with(socket().accepted_bytes()),
                    "Parts were sent after the one that failed, so the client has a file with a "
                    "hole in it.\nOnly that part's own promise hears of the failure: listen to "
                    "each, and close at once.");
        expect_failed_with(kind);
    }

    /// Returns the cause that was reported.
    Cause expect_ended() {
        expect("The channel is open", channel().is_open(), false,
               "However the download ends, close the channel then.");
        expect("Reports", reports_.size(), 1, "However the download ends, report it.");
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            expect_released(part);
        }
        return reports_.front();
    }

private:
    /// The test holds each part twice, so that one release too many shows as a count, not a crash.
    struct HeldPart {
        Ref<Message> once;
        Ref<Message> twice;
        ByteCount end;
    };

    [[nodiscard]] sim::ScriptedSocket& socket() const { return connection_->socket; }

    void note(const Ref<Message>& part) {
        if (const FileRegion* file = as_file(part.get())) {
            size_ += file->count();
        } else if (const auto& text = dynamic_cast<statement::Part&>(*part).text; text.empty()) {
            bad_part_at_ = text_.size();
        } else {
            text_ += text;
            size_ += std::ssize(text);
        }
        parts_.push_back({part, part, size_});
    }

    void report(const Cause& cause) {
        expect("Reports", reports_.size() + 1, 1,
               "Once the download has ended, no listener or timer may report again. A close fails "
               "every write that is left, and their listeners run before your close has returned, "
               "so note that you have finished first.");
        expect_that(cause || unsent() == 0,
                    "Success was reported, with bytes still unsent.\nReport null only when every "
                    "write has succeeded, and otherwise the cause.");
        expect_that(cause || !bad_part_at_,
                    "Success was reported, though a part failed and the file has a hole in it.\n"
                    "Only that part's own promise hears of the failure: listen to each.");
        reports_.push_back(cause);
    }

    void expect_kept() const {
        if (channel().is_open()) {
            return;
        }
        const auto silence = std::chrono::duration<double>(trial_.sim().now() - moved_at_);
        expect_that(
            false,
            fmt::format("The channel was closed with {} bytes still to send, though the peer has "
                        "been silent for only {} seconds.\nThis peer is slow, not dead, and a "
                        "close does not wait for writes. Only 30 seconds in which the kernel takes "
                        "no byte may end a download early. Start them afresh at each call of a "
                        "progress listener, which hears of bytes in the middle of a part too.",
                        Shown(unsent()).text, silence.count()));
    }

    void expect_released(std::size_t part) const {
        const auto count = parts_[part].once->ref_count();
        expect_that(count >= 2,
                    "A part was released twice.\nA write takes its message over, and Netty "
                    "releases it whether the write succeeds or fails.");
        expect_that(count == 2,
                    "A part is still held, though Netty has done with it.\nA copy of a Ref is a "
                    "retain: hand each part over with std::move, and if you stop early, release "
                    "the rest with parts_.clear().");
    }

    Trial& trial_;
    std::vector<HeldPart> parts_;
    std::size_t released_ = 0;
    std::string text_;
    ByteCount size_ = 0;
    std::optional<std::size_t> bad_part_at_;
    std::optional<sim::Connection> connection_;
    Nanoseconds moved_at_{0};
    std::vector<Cause> reports_;
};

/// Any timer that is left over gets its chance to report a second time.
void expect_quiet(Trial& trial) {
    trial.step("a minute passes after the end");
    trial.let_pass(2 * patience);
    expect_that(!trial.sim().loop().next_deadline(),
                "A timer is still running, a minute after the download has ended.\nStop it when "
                "you finish.");
}

TEST(Downloading, AStatementThatFitsGoesAtOnce) {
    Trial trial(way_on);
    Client client(trial, any_parts(2));
    client.expect_delivered();
    expect_quiet(trial);
}

TEST(Downloading, ASlowPeerGetsEverything) {
    Trial trial(way_on);
    Client client(trial, any_parts(5));
    client.read_slowly();
    client.expect_delivered();
    expect_quiet(trial);
}

TEST(Downloading, ASlowPeerGetsOneLargePart) {
    Trial trial(way_on);
    trial.let_months_pass("the server has no client");
    Client client(trial, any_parts(1, 0, any_between(6000, 8000)));
    client.read_slowly(almost_too_long, any_between(700, 1000));
    client.expect_delivered();
}

TEST(Downloading, APeerThatStopsReadingIsClosedOnTime) {
    Trial trial(way_on);
    Client client(trial, any_parts(5));
    client.read_after(10s, 1000);
    client.expect_closed_on_time();
    expect_quiet(trial);
}

TEST(Downloading, APeerThatNeverTakesAByteIsClosedOnTime) {
    Trial trial(way_on);
    Client client(trial, any_parts(2), /*socket_size=*/0);
    client.expect_closed_on_time();
}

TEST(Downloading, APeerMayStopAtAnyMomentAndAtAnyByte) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    std::list<Client> clients;
    for (int second = 0; second < 8; ++second) {
        // They stop at the end of a part, in the middle of one, and one byte before the end.
        Client& client = clients.emplace_back(trial, any_parts(4));
        const ByteCount bytes = second % 3 == 0 ? 1000 : any_between(1, 999);
        client.read_after(second * 1s + 1ms, second % 3 == 2 ? 1999 : bytes);
        client.expect_closed_on_time();
    }
}

TEST(Downloading, APeerThatOnlyTalksIsClosedOnTime) {
    Trial trial(way_on);
    Client client(trial, any_parts(any_between(3, 6)));
    client.wait(any_between(10, 25) * 1s);
    trial.step("the client sends a few bytes, and takes none");
    sim::Simulation::peer_write(client.connection(), "still here");
    client.expect_closed_on_time();
}

TEST(Downloading, AResetIsReportedOnce) {
    Trial trial(way_on);
    Client client(trial, any_parts(any_between(4, 8)));
    trial.step("the client resets the connection");
    trial.sim().peer_reset(client.connection());
    trial.settle();
    client.expect_failed_with(ErrorKind::io);
    expect_quiet(trial);
}

TEST(Downloading, OthersMayEndTheDownloadToo) {
    Trial trial(way_on);
    Client closed(trial, any_parts(any_between(3, 6)));
    trial.step("another part of the server closes the channel");
    trial.on_loop([&] { closed.channel().close(); });
    trial.settle();
    closed.expect_ended();

    Client shut_down(trial, any_parts(3));
    trial.step("another part of the server shuts the output down, and leaves the channel open");
    trial.on_loop([&] { shut_down.channel().shutdown_output(); });
    trial.settle();
    shut_down.expect_failed_with(ErrorKind::shutdown);
    expect_quiet(trial);
}

TEST(Downloading, APartThatCannotBeEncodedEndsTheDownload) {
    Trial trial(way_on);
    trial.step("the second part of the next statement cannot be encoded");
    Client client(trial, any_parts(4, 2), 4096);
    client.expect_stopped_at_bad_part();
    expect_quiet(trial);
}

TEST(Downloading, ACancelledPartHasFailedToo) {
    Trial trial(way_on);
    trial.step("a handler will cancel the write of the next statement's second part");
    Client client(trial, any_parts(4, 2), 4096, std::make_shared<Censor>());
    client.expect_stopped_at_bad_part(ErrorKind::cancelled);
}

TEST(Downloading, AnyPartMayBeTheOneThatFails) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    std::list<Client> clients;
    const std::int64_t many = any_between(270, 300);
    for (const auto& [count, bad] : std::vector<std::pair<std::int64_t, std::int64_t>>{
             {1, 1}, {5, 1}, {5, 4}, {5, 5}, {many, many - any_between(1, 9)}}) {
        trial.step(fmt::format("part {} of the next statement cannot be encoded", bad));
        clients.emplace_back(trial, any_parts(count, bad)).expect_stopped_at_bad_part();
    }
    expect_quiet(trial);
}

TEST(Downloading, EachClientHasAClockOfItsOwn) {
    Trial trial(way_on);
    Client dead(trial, any_parts(any_between(3, 6)));
    Client slow(trial, any_parts(any_between(5, 7)));
    slow.read_after(any_between(10, 25) * 1s, 1000);
    dead.expect_closed_on_time();
    slow.read_after(0s, 1000);
    slow.read_slowly();
    slow.expect_delivered();
}

TEST(Downloading, AStatementMayHaveThousandsOfParts) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Client client(trial, any_parts(any_between(4200, 4400), 0, any_between(20, 40)), 20'000);
    client.read_slowly(any_between(10, 29) * 1s, 20'000);
    client.expect_delivered();
}

TEST(Downloading, APartMayBeLargerThanAnIntCanSay) {
    constexpr ByteCount mebibyte = 1 << 20;
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    Parts parts;
    parts.emplace_back(make_ref<Attachment>(any_between(4400, 4500) * mebibyte));
    Client client(trial, std::move(parts), 128 * mebibyte);
    client.read_slowly(20s, 128 * mebibyte);
    client.expect_delivered();
}

TEST(Downloading, APeerMayTakeOneByteAtATimeForTwoDays) {
    Trial trial(way_on, Trial::Length::too_long_to_watch);
    const std::int64_t reads = any_between(6000, 6200);
    Client client(trial, any_parts(3, 0, reads / 2), /*socket_size=*/1);
    trial.step(
        fmt::format("{} times, the client is silent for 29.999 seconds and then reads a byte",
                    Shown(reads).text));
    for (std::int64_t done = 0; done < reads; ++done) {
        trial.sim().wait(
            almost_too_long);  // In one jump, or a timer of seconds would cost too much.
        trial.settle();
        client.read(1);
    }
    client.read_after(20s, 1);
    client.expect_closed_on_time();
}

TEST(Downloading, TheClientThatWasCutOffGetsEverything) {
    Trial trial(way_on);
    Client client(trial, any_parts(8));
    client.read_slowly();
    client.expect_delivered();
}

}  // namespace
}  // namespace highwater::lessons
