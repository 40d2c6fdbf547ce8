#include "highwater/channel/transport.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "highwater/buffer/composite_byte_buf.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

const std::string some_file = HIGHWATER_SOURCE_DIR "/CMakePresets.json";

Promise send(Rig& rig, Ref<Message> message,
             const Promise::ProgressListener& on_progress = nullptr) {
    Promise promise = rig.channel.new_promise();
    if (on_progress) {
        promise.add_progress_listener(on_progress);
    }
    rig.on_loop([&] { rig.channel.write_and_flush(std::move(message), promise); });
    return promise;
}

TEST(Transport, ReportsProgressAsBytesLeave) {
    Rig rig({.socket = {.send_buffer_size = 4}});
    const Promise promise =
        send(rig, rig.sim.buffer("0123456789"), [&](ByteCount sent, ByteCount total) {
            rig.log.push_back(std::to_string(sent) + "/" + std::to_string(total));
        });
    EXPECT_EQ(rig.channel.outbound_buffer()->current_progress(), 4);
    for (int round = 0; round < 2; ++round) {
        rig.sim.peer_read(rig.connection);
        rig.sim.run();
    }
    EXPECT_EQ(rig.log, (Log{"4/10", "8/10", "10/10"}));
    EXPECT_EQ(outcome(promise), "ok");
}

TEST(Transport, ProgressListenerMayCloseTheChannel) {
    for (const Release* release : all_releases) {
        for (const ByteCount room : {4, 100}) {
            for (const bool is_file : {false, true}) {
                Rig rig({.socket = {.send_buffer_size = room}}, *release);
                Ref<Message> message = is_file
                                           ? Ref<Message>(make_ref<FileRegion>(some_file, 0, 10))
                                           : Ref<Message>(rig.sim.buffer("0123456789"));
                const Promise promise = send(rig, std::move(message),
                                             [&](ByteCount, ByteCount) { rig.channel.close(); });
                EXPECT_EQ(outcome(promise), "closed");
            }
        }
    }
}

TEST(Transport, SendsARegionOfARealFile) {
    std::ifstream file(some_file);
    const std::string text{std::istreambuf_iterator<char>(file), {}};
    Rig rig;
    rig.socket.set_limit_per_call(7);
    EXPECT_EQ(outcome(send(rig, make_ref<FileRegion>(some_file, 5, 30))), "ok");
    EXPECT_EQ(rig.socket.accepted_bytes(), text.substr(5, 30));
}

TEST(Transport, FileThatIsShortOrMissingIsAnIoError) {
    for (const std::string& path : {some_file, some_file + ".missing"}) {
        Rig rig;
        EXPECT_EQ(outcome(send(rig, make_ref<FileRegion>(path, 0, 60'000))), "io");
        EXPECT_FALSE(rig.channel.is_open());
    }
}

TEST(Transport, CopiesAMixedCompositeIntoOneDirectBuffer) {
    Rig rig;
    auto heap = rig.sim.allocator().heap_buffer();
    heap->write_string("heap");
    auto composite = make_ref<CompositeByteBuf>();
    composite->add_component(rig.sim.buffer("direct ")).add_component(std::move(heap));
    rig.on_loop([&] { rig.channel.write(std::move(composite)); });
    EXPECT_EQ(rig.sim.live().buffers, 1);
    rig.flush();
    EXPECT_EQ(rig.socket.accepted_bytes(), "direct heap");
}

TEST(Transport, FlushBeforeConnectingFailsTheWriteAndKeepsTheChannel) {
    Rig rig({.socket = {.connected = false}});
    EXPECT_EQ(outcome(send(rig, rig.sim.buffer("a"))), "not_connected");
    EXPECT_TRUE(rig.channel.is_open());
}

TEST(Transport, LaterWritesNameTheErrorThatClosedTheChannel) {
    Rig rig;
    rig.sim.peer_reset(rig.connection);
    send(rig, rig.sim.buffer("a"));
    EXPECT_EQ(describe(rig.write("loop", "b").cause()),
              "the channel is closed: Connection reset by peer");
}

TEST(Transport, CloseFutureAndPromiseComeBeforeTheWritesFail) {
    Rig rig;
    const auto note = [&](const char* name) {
        return [&rig, name](const Promise& /*done*/) { rig.log.emplace_back(name); };
    };
    rig.write("loop", "a").add_listener(note("write"));
    rig.channel.close_future().add_listener(note("future"));
    rig.sim.on("app", [&] { rig.channel.close().add_listener(note("close")); });
    rig.sim.run();
    EXPECT_EQ(rig.log, (Log{"future", "close", "write", "inactive"}));
    rig.on_loop([&] { EXPECT_EQ(outcome(rig.channel.close()), "ok"); });
}

TEST(Transport, CancelledCloseDoesNotHappen) {
    Rig rig;
    rig.sim.on("app", [&] { rig.channel.close().cancel(); });
    rig.sim.run();
    EXPECT_TRUE(rig.channel.is_open());
}

TEST(Transport, ShutdownFiresItsEventAndLeavesTheChannelActive) {
    Rig rig;
    rig.on_loop([&] {
        EXPECT_EQ(outcome(rig.channel.shutdown_output()), "ok");
        EXPECT_EQ(outcome(rig.channel.shutdown_output()), "closed");
    });
    EXPECT_EQ(rig.log, Log{"output shut down"});
    EXPECT_TRUE(rig.channel.is_active());
}

TEST(Transport, SettingTheSendBufferResetsTheGatherLimit) {
    Rig rig;
    rig.on_loop([&] { rig.channel.set_send_buffer_size(4096); });
    EXPECT_EQ(rig.channel.transport().write_loop().gather_limit(), 8192);
}

TEST(ChannelOutboundBuffer, VisitsOnlyFlushedMessagesThatAreNotCancelled) {
    Rig rig({.socket = {.send_buffer_size = 0}});
    rig.write("loop", "a");
    rig.write("loop", "bb").cancel();
    rig.write("loop", "ccc");
    rig.flush();
    rig.write("loop", "dddd");
    std::vector<ByteCount> sizes;
    rig.channel.outbound_buffer()->for_each_flushed_message([&](Message& message) {
        sizes.push_back(total_bytes(message));
        return true;
    });
    EXPECT_EQ(sizes, (std::vector<ByteCount>{1, 3}));
    EXPECT_EQ(rig.channel.outbound_buffer()->size(), 3);
}

TEST(Transport, ACloseRefusesTheVoidPromise) {
    Rig rig;
    rig.on_loop([&] {
        EXPECT_THROW(rig.channel.pipeline().tail().close(rig.channel.void_promise()),
                     std::invalid_argument);
    });
    EXPECT_TRUE(rig.channel.is_open());
}

TEST(Transport, AnUnconnectedOutputCannotBeShutDown) {
    Rig rig({.socket = {.connected = false}});
    rig.on_loop([&] { EXPECT_EQ(outcome(rig.channel.shutdown_output()), "not_connected"); });
}

TEST(Transport, ARejectionWakesALoopThatLazyWritesHaveFilled) {
    Rig rig;
    rig.sim.loop().set_queue_bound(1);
    rig.write("app", "a");
    EXPECT_EQ(outcome(rig.write("app", "b")), "rejected");
    rig.sim.run_for({});
    EXPECT_EQ(rig.sim.loop().queued_tasks(), 0U);
}

}  // namespace
}  // namespace highwater::test
