#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>

#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

/// One file on its way through the proxy.
struct Transfer {
    sim::Connection from;
    sim::Connection to;
    std::string file;
};

class Relaying : public testing::Test {
protected:
    static constexpr ByteCount allowance = proxy_marks.high + 2 * bytes_in_a_read;

    Transfer begin(std::string_view sender, const sim::Connection& from, const sim::Connection& to,
                   int reads) {
        sim.step(fmt::format("{} sends {} KiB", sender, reads));
        Transfer transfer{from, to, file_of(reads)};
        sim::Simulation::peer_write(from, transfer.file);
        settle(sim);
        return transfer;
    }

    Transfer download(int reads) { return begin("the origin", pair.origin, pair.client, reads); }

    void stay_silent() {
        sim.step("a second passes, and nobody reads");
        sim.run_for(std::chrono::seconds(1));
    }

    void read_to_the_end(std::string_view reader, const Transfer& transfer,
                         ByteCount at_a_time = sim::unlimited) {
        sim.step(fmt::format("{} reads until no more comes", reader));
        while (transfer.to.socket.held() > 0) {
            sim.peer_read(transfer.to, at_a_time);
            settle(sim);
            expect_bounded(transfer);
        }
    }

    void expect_bounded(const Transfer& transfer) const {
        const auto& [from, to, file] = transfer;
        expect_that(to.channel.water_marks() == proxy_marks,
                    "The water marks were changed. Higher marks only let a slow peer pin more "
                    "memory, and there is always a larger file.");
        const ByteCount unsent = std::ssize(file) - from.socket.unread() - to.socket.sent();
        const char* why =
            !to.channel.is_open()
                ? "The channel that they were for is closed. Its peer is slow, not gone."
            : to.channel.pending_bytes() > allowance
                ? "They are in the outbound buffer. Stop reading from the channel that they come "
                  "from, as soon as the other is full. Waiting does not help: this thread is the "
                  "one that sends, and every connection on the loop waits with it."
            : sim.live().bytes > 2 * allowance
                ? "They are in a queue of your own, which takes the same memory. Leave them unread."
                : "They are not in memory either, so they were dropped. What you have been handed "
                  "must be written. It is the next read that you can prevent.";
        expect_that(unsent <= allowance,
                    fmt::format("{} bytes are read and not sent, and the limit is {}.\n{}",
                                Shown(unsent).text, Shown(allowance).text, why));
    }

    void expect_all_sent(const Transfer& transfer) {
        const auto& [from, to, file] = transfer;
        const char* why =
            !to.channel.is_open()
                ? "The channel was closed too soon. Closing fails every write that the kernel has "
                  "not taken, so close when one last write is done."
            : to.channel.pending_bytes() > 0
                ? "Bytes are written but not flushed, so they cannot drain."
            : sim.loop().next_deadline()
                ? "The socket is empty, and the relay is waiting for a timer. Netty tells you the "
                  "moment that there is room: go on then."
            : from.socket.unread() > 0
                ? "Reading was paused, and nothing resumed it. The event comes to the relay of the "
                  "channel that was full, and the channel to resume is that relay's other one."
                : "Everything was read, so something was dropped or sent twice.";
        expect("Bytes that the kernel has taken", to.socket.sent(), file.size(), why);
        expect_that(to.socket.accepted_bytes() == file,
                    "The bytes were not sent once each and in order.");
    }

    void expect_all_closed() const {
        expect_that(!pair.client.channel.is_open() && !pair.origin.channel.is_open(),
                    "One channel has closed and the other is still open, with nothing left to "
                    "send. Nobody else will close it.");
        expect("Buffers not yet released", sim.live().buffers.load(), 0,
               "Both channels are closed, and something still holds a Ref to a buffer.");
    }

    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    Proxied pair = connect_proxy(sim, make_relay);
};

TEST_F(Relaying, ASmallFileGoesAtOnce) { expect_all_sent(download(1)); }

TEST_F(Relaying, ASilentClientPinsLittleMemory) {
    const Transfer transfer = download(40);
    expect_bounded(transfer);
    stay_silent();
    expect_bounded(transfer);
}

TEST_F(Relaying, AClientThatReadsALittleAtATimeGetsEveryByte) {
    const Transfer transfer = download(20);
    read_to_the_end("the client", transfer, 700);
    expect_all_sent(transfer);
}

TEST_F(Relaying, AnotherConnectionKeepsMoving) {
    download(20);
    sim.step("a second client connects");
    const Proxied second = connect_proxy(sim, make_relay);
    const Transfer other = begin("its origin", second.origin, second.client, 3);
    expect("Bytes sent to the second client", second.client.socket.sent(), other.file.size(),
           "One slow peer has held up another connection. Pause only the channel that feeds it.");
}

TEST_F(Relaying, AnUploadMovesWhileTheDownloadIsPaused) {
    const Transfer down = download(20);
    const Transfer up = begin("the client", pair.client, pair.origin, 20);
    expect_bounded(up);
    read_to_the_end("the origin", up);
    expect_all_sent(up);
    expect_bounded(down);
    read_to_the_end("the client", down);
    expect_all_sent(down);
}

TEST_F(Relaying, TheEndOfTheFileIsNotCutOff) {
    const Transfer transfer = download(5);
    sim.step("the origin closes, while the last KiB waits for the client");
    sim::Simulation::peer_shutdown_output(pair.origin);
    settle(sim);
    read_to_the_end("the client", transfer);
    expect_all_sent(transfer);
    expect_all_closed();
}

TEST_F(Relaying, ALostClientClosesThePausedOrigin) {
    download(20);
    sim.step("the client resets the connection");
    sim.peer_reset(pair.client);
    settle(sim);
    expect_all_closed();
}

TEST_F(Relaying, TheClientThatWasSilentGetsEveryByte) {
    const Transfer transfer = download(40);
    stay_silent();
    read_to_the_end("the client", transfer);
    expect_all_sent(transfer);
}

}  // namespace
}  // namespace highwater::lessons
