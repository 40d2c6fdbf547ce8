#include <gmock/gmock.h>

#include <deque>

#include "highwater/handler/chunked_write_handler.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

using testing::ElementsAre;

/// Gives the chunks that it holds, and throws at one that says so.
class Chunks final : public ChunkedInput {
public:
    explicit Chunks(std::deque<std::string> given) : chunks(std::move(given)) {}

    Ref<Message> read_chunk(const ByteBufAllocator& allocator) override {
        if (chunks.empty()) {
            return nullptr;
        }
        if (chunks.front() == "throw") {
            throw std::runtime_error("the source broke");
        }
        Ref<ByteBuf> chunk = allocator.direct_buffer();
        chunk->write_string(chunks.front());
        chunks.pop_front();
        progress_ += chunk->readable_bytes();
        return chunk;
    }
    [[nodiscard]] bool is_end_of_input() const override { return chunks.empty() && !expects_more; }
    [[nodiscard]] ByteCount length() const override { return -1; }
    [[nodiscard]] ByteCount progress() const override { return progress_; }

    std::deque<std::string> chunks;
    bool expects_more = false;

private:
    ByteCount progress_ = 0;
};

struct Streamer : Rig {
    explicit Streamer(std::deque<std::string> chunks, const sim::ConnectionOptions& options = {},
                      const Release& release = netty_4_1_48)
        : Rig(options, release), input(make_ref<Chunks>(std::move(chunks))) {
        on_loop([this] { channel.pipeline().add_first("chunks", handler); });
    }
    Promise send() {
        Promise promise;
        on_loop([&] { promise = channel.write(input); });
        return promise;
    }

    std::shared_ptr<ChunkedWriteHandler> handler = std::make_shared<ChunkedWriteHandler>();
    Ref<Chunks> input;
};

const std::deque<std::string> hundred_chunks(100, std::string(8192, 'x'));

TEST(ChunkedWrite, ALongInputNeverHoldsMoreThanTheHighMarkAndOneChunk) {
    Streamer rig(hundred_chunks, {.socket = {.send_buffer_size = 20'000}});
    const Promise promise = rig.send();
    rig.write("loop", "end");
    rig.flush();
    for (int round = 0; round < 50; ++round) {
        ASSERT_LE(rig.channel.pending_bytes(), 65'536 + 8192 + 96);
        rig.sim.peer_read(rig.connection);
        rig.sim.run();
    }
    EXPECT_EQ(outcome(promise), "ok");
    EXPECT_TRUE(rig.socket.accepted_bytes() == std::string(819'200, 'x') + "end");
    EXPECT_EQ(rig.input->ref_count(), 1);
}

TEST(ChunkedWrite, APlainMessageIsHiddenFromTheMarksUnlessTheReleaseLetsItPass) {
    Streamer old({});
    old.write("loop", "plain");
    EXPECT_EQ(old.channel.pending_bytes(), 0);

    Streamer modern({"chunk"}, {}, netty_4_2_7);
    modern.write("loop", "plain");
    modern.send();
    modern.write("loop", "behind");
    EXPECT_EQ(modern.channel.pending_bytes(), 5 + 96);
    EXPECT_EQ(modern.handler->queued_writes(), 2);
}

// Netty 4.1.48 dequeues twice here, and throws.
TEST(ChunkedWrite, ALastChunkThatCrossesTheHighMarkAndDrainsAtOnceEndsOnce) {
    Streamer rig({"0123456789"}, {.channel = {.water_marks = {50, 105}}});
    const Promise promise = rig.send();
    const Promise behind = rig.write("loop", "!");
    rig.flush();
    EXPECT_THAT((Log{outcome(promise), outcome(behind)}), ElementsAre("ok", "ok"));
    EXPECT_EQ(rig.socket.accepted_bytes(), "0123456789!");
    EXPECT_THAT(rig.log, ElementsAre("unwritable", "writable"));
}

TEST(ChunkedWrite, AnInputWithNoChunkYetWaitsForResumeAndReportsProgress) {
    Streamer rig({"ab"});
    rig.input->expects_more = true;
    std::vector<ByteCount> progress;
    const Promise promise = rig.send().add_progress_listener(
        [&](ByteCount sent, ByteCount /*total*/) { progress.push_back(sent); });
    rig.flush();
    EXPECT_EQ(outcome(promise), "pending");
    rig.input->chunks.emplace_back("cde");
    rig.input->expects_more = false;
    rig.sim.on("app", [&] { rig.handler->resume_transfer(); });
    rig.sim.run();
    EXPECT_EQ(outcome(promise), "ok");
    EXPECT_THAT(progress, ElementsAre(2, 5));
}

TEST(ChunkedWrite, AnEmptyInputSucceedsAndACancelledOneSendsNothing) {
    Streamer empty({});
    const Promise promise = empty.send();
    empty.flush();
    EXPECT_EQ(outcome(promise), "ok");

    Streamer cancelled({"never"});
    cancelled.send().cancel();
    cancelled.flush();
    EXPECT_EQ(cancelled.socket.sent(), 0);
    EXPECT_EQ(cancelled.input->ref_count(), 1);
}

TEST(ChunkedWrite, AnInputThatThrowsFailsOnlyItsOwnWrite) {
    Streamer rig({"a", "throw"});
    const Promise promise = rig.send();
    rig.write("loop", "b");
    rig.flush();
    EXPECT_EQ(outcome(promise), "other");
    rig.flush();
    EXPECT_EQ(rig.socket.accepted_bytes(), "ab");
}

TEST(ChunkedWrite, ClosingOrRemovingItFailsAllThatWaits) {
    for (const bool closes : {true, false}) {
        Streamer rig(hundred_chunks, {.socket = {.send_buffer_size = 10}});
        const Promise promise = rig.send();
        const Promise behind = rig.write("loop", "behind");
        rig.flush();
        rig.on_loop([&] {
            closes ? static_cast<void>(rig.channel.close())
                   : static_cast<void>(rig.channel.pipeline().remove("chunks"));
        });
        rig.sim.run();
        EXPECT_THAT((Log{outcome(promise), outcome(behind)}), ElementsAre("closed", "closed"));
    }
}

TEST(ChunkedWrite, AfterShutdownOutputItsQueueWaitsForTheClose) {
    Streamer rig(hundred_chunks, {.socket = {.send_buffer_size = 10}});
    const Promise promise = rig.send();
    const Promise behind = rig.write("loop", "behind");
    rig.flush();
    rig.on_loop([&] { rig.channel.shutdown_output(); });
    EXPECT_THAT((Log{outcome(promise), outcome(behind)}), ElementsAre("shutdown", "pending"));
    rig.on_loop([&] { rig.channel.close(); });
    rig.sim.run();
    EXPECT_EQ(outcome(behind), "closed");
    EXPECT_EQ(rig.sim.live().buffers, 0);
}

/// Fails the chunk "b".
struct DropsB final : ChannelHandler {
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        if (as_buffer(message.get())->duplicate()->read_string(1) == "b") {
            throw std::runtime_error("not b");
        }
        context.write(std::move(message), promise);
    }
};

TEST(ChunkedWrite, NothingFollowsAFailedChunkWhateverThePromiseOrTheDepth) {
    for (const bool is_void : {false, true}) {
        for (const int depth : {0, 8}) {
            Streamer rig({"a", "b", "c", "d"});
            const std::function<void(int)> nest = [&](int left) {
                if (left == 0) {
                    rig.channel.write_and_flush(rig.input, is_void ? rig.channel.void_promise()
                                                                   : rig.channel.new_promise());
                    return;
                }
                rig.channel.new_promise()
                    .add_listener([&, left](const Promise& /*done*/) { nest(left - 1); })
                    .try_success();
            };
            rig.on_loop([&] {
                rig.channel.pipeline().add_first("drops", std::make_shared<DropsB>());
                nest(depth);
            });
            rig.sim.run();
            EXPECT_EQ(rig.socket.accepted_bytes(), "a");
            EXPECT_EQ(rig.log, is_void ? Log{"exception other"} : Log{});
        }
    }
}

TEST(ChunkedWrite, AnInputIsLetGoBeforeItsListenersRunHoweverItEnds) {
    using Parts = std::deque<std::string>;
    for (const Parts& parts : {Parts{"a", "c"}, {"a", "b", "c"}, {"a", "throw"}, hundred_chunks}) {
        Streamer rig(parts, {.socket = {.send_buffer_size = 1}});
        rig.on_loop([&] { rig.channel.pipeline().add_first("drops", std::make_shared<DropsB>()); });
        int holders = 0;
        rig.send().add_listener([&](const Promise& /*done*/) { holders = rig.input->ref_count(); });
        rig.flush();
        rig.sim.peer_read(rig.connection);
        rig.sim.run();
        rig.on_loop([&] { rig.channel.close(); });
        rig.sim.run();
        EXPECT_EQ(holders, 1) << parts[1].substr(0, 5);
    }
}

TEST(ChunkedWrite, AWriteThatArrivesAfterItsRemovalIsNotHeld) {
    for (const Release* release : all_releases) {
        Streamer rig({}, {}, *release);
        const Promise promise = rig.write("app", "late");
        rig.on_loop([&] { rig.channel.pipeline().remove("chunks"); });
        rig.flush("app");
        rig.sim.run();
        EXPECT_EQ(outcome(promise), "ok") << release->name;
    }
}

TEST(ChunkedWrite, OneThatIsAddedToAChannelThatHasEndedHoldsNothing) {
    Streamer rig({"a"});
    rig.on_loop([&] { rig.channel.close(); });
    rig.sim.run();
    rig.on_loop([&] { rig.channel.pipeline().add_first("again", rig.handler); });
    EXPECT_EQ(outcome(rig.send()), "closed");
}

}  // namespace
}  // namespace highwater::test
