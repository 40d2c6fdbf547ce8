#include <fmt/core.h>
#include <gtest/gtest.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "lessons/14-failing-and-closing/incident/statement.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

using namespace std::chrono_literals;

class Downloading : public testing::Test {
protected:
    /// The test holds each part twice, so that one release too many shows as a count, not a crash.
    static constexpr int own_references = 2;

    void begin(const std::string& caption, Parts parts,
               ByteCount send_buffer_size = statement::socket_size) {
        for (const Ref<Message>& part : parts) {
            whole += dynamic_cast<statement::Part&>(*part).text;
            held.insert(held.end(), own_references, part);
        }
        sim.step(caption);
        const auto report = [this](const Cause& cause) { reports.push_back(cause); };
        client.emplace(
            statement::connect(sim, make_download(std::move(parts), report), send_buffer_size));
        sim.run();
    }

    void wait(std::chrono::seconds time) {
        sim.step(fmt::format("{} seconds pass", time.count()));
        sim.run_for(time);
    }

    void read_a_little() {
        sim.step("the client reads 1,000 bytes");
        sim.peer_read(*client, 1000);
        sim.run();
    }

    void read_slowly(const char* if_closed) {
        while (client->socket.sent() < std::ssize(whole) && client->socket.held() > 0) {
            expect_that(client->channel.is_open(),
                        "The channel was closed with bytes still to send. A close does not wait "
                        "for them: it fails them. Close when the last write has succeeded.");
            wait(20s);
            expect_that(client->channel.is_open(), if_closed);
            read_a_little();
        }
    }

    /// Returns the cause that was reported.
    Cause expect_ended() {
        expect("The channel is open", client->channel.is_open(), false,
               "However the download ends, close the channel then.");
        expect("Reports", reports.size(), 1,
               reports.empty() ? "However the download ends, report it."
                               : "A close fails every write that is left, and their listeners run "
                                 "before your close has returned. Note that you have finished "
                                 "first, and let later calls do nothing.");
        sim.run_for(2 * patience);
        expect("Reports, a minute later", reports.size(), 1,
               "A timer fired after the download had ended. Cancel it when you finish.");
        expect_that(!sim.loop().next_deadline(),
                    "A timer is still running, long after the download has ended. Stop it.");
        for (const Ref<Message>& part : held) {
            expect_that(part->ref_count() >= own_references,
                        "A part was released twice. A write takes its message over, and Netty "
                        "releases it whether the write succeeds or fails.");
            expect_that(part->ref_count() == own_references,
                        "A part was never released. A copy of a Ref is a retain: hand each part "
                        "over with std::move, and if you stop early, release the rest with "
                        "parts_.clear().");
        }
        return reports.front();
    }

    void expect_delivered() {
        expect("Bytes that the kernel has taken", client->socket.sent(), whole.size(),
               "Every part must be written once, and flushed.");
        expect_that(client->socket.accepted_bytes() == whole, "The parts were not sent in order.");
        expect_that(!expect_ended(), "All was sent, so the report must be null, for success.");
    }

    void expect_closed_on_time(const char* if_open) {
        wait(patience - 1s);
        expect_that(client->channel.is_open(),
                    "The channel was closed after less than 30 seconds without progress. Each "
                    "time that the kernel takes bytes, cancel the old timer and start a new one.");
        wait(3s);
        expect_that(!client->channel.is_open(), if_open);
        expect_that(expect_ended() != nullptr, "The download failed, and success was reported.");
    }

    Recording recording{netty_4_1_48.name};
    Parts held;
    std::vector<Cause> reports;
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    std::optional<sim::Connection> client;
    std::string whole;
};

constexpr const char* slow_not_dead =
    "The channel was closed, though the kernel took bytes only 20 seconds ago. This peer is slow, "
    "not dead. Count the time from the last progress, and not from the write.";

TEST_F(Downloading, AStatementThatFitsGoesAtOnce) {
    begin("a client connects for 2 parts", statement::parts(2));
    expect_delivered();
}

TEST_F(Downloading, ASlowPeerGetsEverything) {
    begin("a client connects for 5 parts of 1,000 bytes", statement::parts(5));
    read_slowly(slow_not_dead);
    expect_delivered();
}

TEST_F(Downloading, ASlowPeerGetsOneLargePart) {
    begin("a client connects for one part of 6,000 bytes", statement::parts(1, 0, 6000));
    read_slowly(
        "The channel was closed in the middle of one large part, though its bytes were moving. A "
        "promise completes only with its last byte; a progress listener hears of the others.");
    expect_delivered();
}

TEST_F(Downloading, APeerThatStopsReadingIsClosedOnTime) {
    begin("a client connects for 5 parts of 1,000 bytes", statement::parts(5));
    wait(10s);
    read_a_little();
    expect_closed_on_time(
        "The peer has taken nothing for 32 seconds, and still holds its channel and its memory. A "
        "longer timeout only keeps dead peers longer, and there is always a slower live one.");
}

TEST_F(Downloading, APeerThatNeverTakesAByteIsClosedOnTime) {
    begin("a client connects, and its socket has no room at all", statement::parts(2), 0);
    expect_closed_on_time(
        "The peer has never taken a byte, and is still there after 32 seconds. The clock must run "
        "from the start, and not only from the first progress.");
}

TEST_F(Downloading, AResetIsReportedOnce) {
    begin("a client connects for 5 parts of 1,000 bytes", statement::parts(5));
    sim.step("the client resets the connection");
    sim.peer_reset(*client);
    sim.run();
    expect_that(expect_ended() != nullptr, "The download failed, and success was reported.");
}

TEST_F(Downloading, APartThatCannotBeEncodedEndsTheDownload) {
    begin("a client connects for 4 parts, of which the second cannot be encoded",
          statement::parts(4, 2), 4096);
    expect_that(statement::text_of(1).starts_with(client->socket.accepted_bytes()),
                "Parts were sent after the one that failed, so the client has a file with a hole "
                "in it. Only that part's own promise hears of the failure: listen to each, and "
                "close at once.");
    const Cause cause = expect_ended();
    expect("The cause reported", cause ? std::string(name_of(kind_of(cause))) : "none", "encoder",
           "Report the first failure. Those that your own close causes say nothing of the reason.");
}

TEST_F(Downloading, TheClientThatWasCutOffGetsEverything) {
    begin("a client connects for 8 parts of 1,000 bytes", statement::parts(8));
    read_slowly(slow_not_dead);
    expect_delivered();
}

}  // namespace
}  // namespace highwater::lessons
