// What a trace knows of a real socket, and what it does not.
#include <gmock/gmock.h>

#include <atomic>

#include "core/net/loopback.hpp"
#include "highwater/trace/recorder.hpp"
#include "highwater/trace/snapshot.hpp"

namespace highwater::test {
namespace {

struct ReadsOnce final : ChannelHandler {
    void channel_read(ChannelHandlerContext& context, Ref<Message> /*message*/) override {
        context.channel().set_auto_read(false);
        has_read = true;
    }
    std::atomic<bool> has_read = false;
};

TEST(TracedSocket, HasItsAddressesAndKnowsItsReceiveBufferOnlyWhileItReads) {
    trace::Recorder recorder;
    net::EventLoop loop({.recorder = &recorder});
    Peer peer;
    const auto reader = std::make_shared<ReadsOnce>();
    const Ref<Channel> channel = peer.connect(
        loop, {.channel = {.name = "upstream"},
               .init = [&](Channel& opened) { opened.pipeline().add_last("reader", reader); }});
    peer.write("x");
    ASSERT_TRUE(eventually([&] { return reader->has_read.load(); }));

    const trace::Trace trace = recorder.take({});
    trace::Snapshot snapshot;
    std::vector<std::int64_t> levels;
    for (const trace::Event& event : trace.events) {
        snapshot.apply(event);
        using enum trace::EventKind;
        if (event.kind == marks_set || event.kind == socket_received ||
            event.kind == auto_read_set) {
            levels.push_back(snapshot.channel(1).input.held);
        }
    }
    EXPECT_THAT(levels, testing::ElementsAre(trace::not_known, 0, trace::not_known));

    const trace::ChannelState& drawn = snapshot.channel(1);
    EXPECT_EQ(drawn.input.received, 1);
    EXPECT_GT(drawn.input.capacity, 0);
    EXPECT_EQ(trace.tables.name(drawn.identity.name), "upstream");
    EXPECT_THAT(trace.tables.name(drawn.identity.local), testing::StartsWith("127.0.0.1:"));
    EXPECT_EQ(trace.tables.name(drawn.identity.remote),
              "127.0.0.1:" + std::to_string(peer.address().port));
}

}  // namespace
}  // namespace highwater::test
