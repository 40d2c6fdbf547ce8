#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "highwater/sim/simulation.hpp"
#include "lessons/01-write-is-not-send/exercise/reply.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

class Reply : public testing::Test {
protected:
    void send(const std::vector<std::size_t>& sizes) {
        std::vector<Ref<ByteBuf>> parts;
        std::string caption;
        for (const std::size_t size : sizes) {
            const std::string text(size, static_cast<char>('a' + parts.size()));
            parts.push_back(sim.buffer(text));
            whole += text;
            caption += (caption.empty() ? "" : " + ") + std::to_string(size);
        }
        sim.step("send_reply with " + caption + " bytes, on a socket that holds 4096");
        sim.on("loop", [&] {
            send_reply(connection.channel, parts, [this](bool sent) {
                reports +=
                    std::string(reports.empty() ? "" : ", then ") + (sent ? "true" : "false");
            });
        });
        sim.run();
    }

    void peer_reads() {
        sim.step("the peer reads what has arrived, and the loop runs");
        sim.peer_read(connection);
        sim.run();
    }

    void expect_all_sent() const {
        const bool never_tried = connection.socket.system_calls() == 0;
        expect(
            "Bytes that the kernel has taken", connection.socket.sent(), whole.size(),
            never_tried ? "A write only appends to the list. Nothing has told Netty to try the "
                          "socket."
            : connection.channel.is_open()
                ? "A flush sends only what was written before it, and every part has to go."
                : "The channel was closed too early: close fails whatever is still in the list.");
        expect_that(connection.socket.accepted_bytes() == whole,
                    "The parts were not sent once each and in order.");
    }

    void expect_finished(const char* report) const {
        expect("Reports", reports, report,
               "Report exactly once, and say whether the last part's promise succeeded.");
        expect_that(!connection.channel.is_open(),
                    "The channel is still open. Close it once the reply has gone.");
    }

    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    sim::Connection connection = sim.connect({.socket = {.send_buffer_size = 4096}});
    std::string whole;
    std::string reports;
};

TEST_F(Reply, TheReplyReachesTheSocket) {
    send({100, 1000});
    expect_all_sent();
}

TEST_F(Reply, ThreePartsCostOneSystemCall) {
    send({100, 1000, 20});
    expect_all_sent();
    expect("System calls", connection.socket.system_calls(), 1,
           "Each flush tries the socket. Flush once, after the last write.");
}

TEST_F(Reply, ItIsReportedAndTheChannelIsClosed) {
    send({100});
    expect_all_sent();
    expect_finished("true");
}

TEST_F(Reply, APeerThatVanishesIsReportedAsFailure) {
    send({100, 6000});
    sim.step("the peer resets the connection, and the loop runs");
    sim.peer_reset(connection);
    sim.run();
    expect("Reports", reports, "false",
           "The kernel never took the last byte. Only the promise of the last part knows that, "
           "and a listener is called for failure as well as for success.");
}

TEST_F(Reply, ASlowPeerGetsEveryByte) {
    send({100, 6000, 3000});
    for (int round = 0; round < 2; ++round) {
        expect_that(connection.channel.is_open(),
                    "The channel was closed too early, with part of the reply still in the list. "
                    "close does not wait: it fails whatever the kernel has not taken.");
        expect("Reports so far", reports, "",
               "Part of the reply is still in the list. Wait for the promise of the last part.");
        peer_reads();
    }
    expect_all_sent();
    expect_finished("true");
}

}  // namespace
}  // namespace highwater::lessons
