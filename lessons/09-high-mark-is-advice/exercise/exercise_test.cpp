#include <fmt/core.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "lessons/09-high-mark-is-advice/incident/silent_peer.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

class Exporting : public testing::Test {
protected:
    static constexpr ByteCount allowance = export_marks.high + 2 * Rows::row_size;

    void begin(int count) {
        rows.emplace(sim.allocator(), count);
        for (int row = 0; row < count; ++row) {
            table += Rows::text_of(row);
        }
        sim.step(fmt::format("a client connects for {} rows of 1,000 bytes", count));
        client.emplace(connect_for_export(sim, make_export(*rows)));
        sim.run();
    }

    void stay_silent() {
        sim.step("a second passes, and the client reads nothing");
        sim.run_for(std::chrono::seconds(1));
    }

    void read_to_the_end(ByteCount at_a_time) {
        sim.step(
            fmt::format("the client reads {} bytes at a time, until no more comes", at_a_time));
        while (client->socket.held() > 0) {
            sim.peer_read(*client, at_a_time);
            sim.run();
            expect_bounded();
        }
    }

    [[nodiscard]] ByteCount fetched_but_unsent() const {
        return rows->fetched() * Rows::row_size - client->socket.sent();
    }

    void expect_bounded() const {
        expect_that(client->channel.water_marks() == export_marks,
                    "The water marks were changed. Higher marks only let a silent peer pin more "
                    "memory, and there is always a larger table.");
        expect_that(client->channel.is_open() || client->socket.sent() == std::ssize(table),
                    "The channel was closed with rows still to send. This peer is slow, not gone.");
        if (fetched_but_unsent() <= allowance) {
            return;
        }
        const char* why =
            client->channel.pending_bytes() > allowance
                ? "They are in the outbound buffer, for Netty refuses no write. Stop when the "
                  "channel is unwritable, and return. Sleeping does not help: this thread is the "
                  "one that sends."
            : sim.live().bytes > allowance
                ? "They are in a queue of your own. That takes the same memory, where pending "
                  "cannot even see it. Leave them in the cursor."
                : "They are not in the channel either, so they were dropped. Ask whether there is "
                  "room before you fetch a row, not after.";
        expect_that(false,
                    fmt::format("{} bytes are fetched and not sent, and the limit is {}.\n{}",
                                Shown(fetched_but_unsent()).text, Shown(allowance).text, why));
    }

    void expect_all_sent() {
        const trace::ChannelState& state = recording.channel();
        const char* why =
            state.unflushed_entry != 0
                ? "Rows are written but not flushed. They cannot drain, so the channel will never "
                  "turn writable. Flush before you stop."
            : sim.loop().next_deadline()
                ? "The socket is empty, and the export is waiting for a timer. Netty tells you the "
                  "moment that there is room: go on then."
            : rows->has_next()
                ? "The export stopped, and nothing started it again. Which event says that there "
                  "is room? And do not wait for a promise here: on its own loop, that throws."
                : "Every row was fetched, so one was dropped or sent twice. A row that you have "
                  "fetched must be written, once.";
        expect("Bytes that the kernel has taken", client->socket.sent(), table.size(), why);
        expect_that(client->socket.accepted_bytes() == table,
                    "The rows were not sent once each and in order.");
        expect("Buffers not yet released", sim.live().buffers.load(), 0,
               "Every row has gone, and something still holds a Ref to one.");
    }

    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    std::optional<Rows> rows;
    std::optional<sim::Connection> client;
    std::string table;
};

TEST_F(Exporting, ASmallTableGoesAtOnce) {
    begin(1);
    expect_all_sent();
}

TEST_F(Exporting, ASilentPeerPinsLittleMemory) {
    begin(rows_in_export);
    expect_bounded();
    stay_silent();
    expect_bounded();
}

TEST_F(Exporting, APeerThatReadsALittleAtATimeGetsEveryRow) {
    begin(20);
    read_to_the_end(700);
    expect_all_sent();
}

TEST_F(Exporting, ALostConnectionEndsTheExport) {
    begin(rows_in_export);
    sim.step("the client resets the connection");
    sim.peer_reset(*client);
    sim.run();
    expect_that(fetched_but_unsent() <= allowance,
                "Rows were fetched for a channel that is closed. Each such write fails at once, "
                "and pending stays at zero. Ask is_writable(), which is false from then on.");
    expect("Buffers not yet released", sim.live().buffers.load(), 0,
           "The channel is closed, and something still holds a Ref to a row.");
}

TEST_F(Exporting, ThePeerThatWasSilentGetsEveryRow) {
    begin(rows_in_export);
    stay_silent();
    read_to_the_end(4096);
    expect_all_sent();
}

}  // namespace
}  // namespace highwater::lessons
