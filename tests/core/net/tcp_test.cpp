#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/mman.h>
#include <unistd.h>

#include <mutex>
#include <set>

#include "core/net/loopback.hpp"
#include "highwater/channel/transport.hpp"
#include "highwater/handler/chunked_write_handler.hpp"
#include "highwater/handler/write_timeout_handler.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// A file that has a path, and leaves nothing behind.
class MemoryFile {
public:
    explicit MemoryFile(const std::string& content) {
        EXPECT_EQ(::write(descriptor_, content.data(), content.size()), std::ssize(content));
    }
    ~MemoryFile() { ::close(descriptor_); }

    [[nodiscard]] std::string path() const {
        return "/proc/self/fd/" + std::to_string(descriptor_);
    }

private:
    int descriptor_ = memfd_create("test", 0);
};

class Echo final : public ChannelHandler {
public:
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
        context.write(std::move(message));
    }
    void channel_read_complete(ChannelHandlerContext& context) override { context.flush(); }
};

template <typename Handler, typename... Arguments>
std::function<void(Channel&)> adding(Arguments... arguments) {
    return [=](Channel& channel) {
        channel.pipeline().add_last("handler", std::make_shared<Handler>(arguments...));
    };
}

std::string awaited(const Promise& promise) {
    static_cast<void>(promise.await_for(patience));
    return outcome(promise);
}

class Tcp : public testing::Test {
protected:
    Log log;
    net::EventLoop loop;
    Peer peer;
    const std::string megabyte = noise(1 << 20);
};

TEST_F(Tcp, SlicesOfEverySizeArriveInOrderThroughASmallSendBuffer) {
    const Ref<Channel> channel = peer.connect(loop, {.send_buffer_size = 32'768});
    std::size_t sent = 0;
    for (std::size_t count = 0; sent < megabyte.size(); ++count) {
        const std::size_t size = count % 100 == 99 ? 5000 : count * 7 % 700;
        channel->write(buffer_of(*channel, std::string_view(megabyte).substr(sent, size)));
        sent += size;
    }
    channel->flush();
    EXPECT_TRUE(peer.read(megabyte.size()) == megabyte);
    EXPECT_TRUE(
        eventually([&] { return channel->is_writable() && channel->pending_bytes() == 0; }));
}

TEST_F(Tcp, OneSystemCallTakes1024Slices) {
    const Ref<Channel> channel = peer.connect(loop);
    const std::vector<Slice> slices(1024, std::as_bytes(std::span("abc", 3)));
    on_loop(loop, [&] { EXPECT_EQ(channel->transport().socket().write(slices), 3072); });
}

TEST_F(Tcp, TheGatherLimitStartsAtTwiceTheSendBufferAsJavaReportsIt) {
    const Ref<Channel> channel = peer.connect(loop, {.send_buffer_size = 4096});
    on_loop(loop, [&] {
        EXPECT_EQ(channel->transport().write_loop().gather_limit(), 8192);
        channel->set_send_buffer_size(10'000);
        EXPECT_EQ(channel->transport().write_loop().gather_limit(), 20'000);
    });
}

TEST_F(Tcp, AFileRegionAndAChunkedFileKeepTheirPlaceBetweenBuffers) {
    const MemoryFile file(megabyte);
    const Ref<Channel> channel =
        peer.connect(loop, {.send_buffer_size = 32'768, .init = adding<ChunkedWriteHandler>()});
    channel->write(buffer_of(*channel, "<"));
    channel->write(make_ref<FileRegion>(file.path(), 10, 500'000));
    channel->write(make_ref<ChunkedFile>(file.path(), 20, 400'000));
    channel->write_and_flush(buffer_of(*channel, ">"))
        .add_listener([channel](const Promise& /*done*/) { channel->close(); });
    EXPECT_TRUE(peer.read_to_end() ==
                "<" + megabyte.substr(10, 500'000) + megabyte.substr(20, 400'000) + ">");
}

TEST_F(Tcp, AFileThatIsTooShortFailsTheWrite) {
    const MemoryFile file("short");
    const Ref<Channel> channel = peer.connect(loop, {.init = adding<ChunkedWriteHandler>()});
    EXPECT_EQ(awaited(channel->write_and_flush(make_ref<ChunkedFile>(file.path(), 0, 6))), "io");
    EXPECT_EQ(awaited(channel->write_and_flush(make_ref<FileRegion>(file.path(), 0, 6))), "io");
}

TEST_F(Tcp, ABrokenPipeIsAnErrorAndNoSignal) {
    const MemoryFile file("bytes");
    const Ref<Channel> channel = peer.connect(loop);
    on_loop(loop, [&] {
        Socket& socket = channel->transport().socket();
        socket.shutdown_output();
        const std::array<Slice, 1> slices{std::as_bytes(std::span("x"))};
        EXPECT_THROW(static_cast<void>(socket.write(slices)), std::system_error);
        EXPECT_THROW(static_cast<void>(socket.send_file(*make_ref<FileRegion>(file.path(), 0, 5))),
                     std::system_error);
    });
}

TEST_F(Tcp, AResetFailsTheWriteThatWaitsForRoom) {
    const Ref<Channel> channel =
        peer.connect(loop, {.channel = {.auto_read = false}, .send_buffer_size = 4096});
    const Promise promise = channel->write_and_flush(buffer_of(*channel, megabyte));
    static_cast<void>(peer.read(1));
    peer.reset();
    EXPECT_EQ(awaited(promise), "io");
    EXPECT_FALSE(channel->is_open());
}

TEST_F(Tcp, AResetReachesAReadingChannelAsAnException) {
    const Ref<Channel> channel = peer.connect(loop, {.init = adding<EventLog>(std::ref(log))});
    peer.reset();
    EXPECT_EQ(awaited(channel->close_future()), "ok");
    loop.shutdown();
    loop.await_termination();
    EXPECT_THAT(log, ElementsAre("exception io", "inactive"));
}

TEST_F(Tcp, AStalledReaderTimesAWriteOut) {
    const Ref<Channel> channel =
        peer.connect(loop, {.send_buffer_size = 4096, .init = [this](Channel& opened) {
                                adding<WriteTimeoutHandler>(20ms)(opened);
                                opened.pipeline().add_last("log", std::make_shared<EventLog>(log));
                            }});
    EXPECT_EQ(awaited(channel->write_and_flush(buffer_of(*channel, megabyte))), "closed");
    on_loop(loop, [&] { EXPECT_THAT(log, testing::Contains("exception timeout")); });
}

TEST_F(Tcp, BytesThatCameWhileAutoReadWasOffAreReadWhenItIsOn) {
    const Ref<Channel> channel =
        peer.connect(loop, {.channel = {.auto_read = false}, .init = adding<Echo>()});
    const std::string bytes = megabyte.substr(0, 10'000);
    peer.write(bytes);
    peer.shutdown_output();
    channel->write_and_flush(buffer_of(*channel, "first")).sync();
    channel->set_auto_read(true);
    EXPECT_TRUE(peer.read_to_end() == "first" + bytes);
}

TEST_F(Tcp, ShutdownSendsWhatWasQueuedAndFlushedAndFailsTheRest) {
    const Ref<Channel> channel = peer.connect(loop);
    Gate gate(loop);
    const Promise flushed = channel->write_and_flush(buffer_of(*channel, "sent"));
    const Promise unflushed = channel->write(buffer_of(*channel, "lost"));
    loop.shutdown();
    const Promise late = channel->write(buffer_of(*channel, "late"));
    gate.open();
    loop.await_termination();
    EXPECT_THAT((Log{outcome(flushed), outcome(unflushed), outcome(late)}),
                ElementsAre("ok", "closed", "rejected"));
    EXPECT_EQ(peer.read_to_end(), "sent");
    EXPECT_EQ(channel->ref_count(), 1);
}

TEST_F(Tcp, AServerGivesItsChildOptionsToChannelsOnEachLoop) {
    std::mutex mutex;
    std::multiset<std::string> seen;
    net::EventLoopGroup group(2);
    const auto note = [&](Channel& child) {
        const std::scoped_lock lock(mutex);
        seen.insert(fmt::format("{} {} {}", this_thread(), child.water_marks().high,
                                child.transport().socket().send_buffer_size()));
    };
    const net::Server server = net::listen(
        group, {},
        {.child = {.channel = {.water_marks = {1, 2}}, .send_buffer_size = 5000, .init = note}});
    for (std::size_t count = 1; count <= 4; ++count) {
        net::connect(loop, server.address()).sync();
        EXPECT_TRUE(eventually([&] {
            const std::scoped_lock lock(mutex);
            return seen.size() == count;
        }));
    }
    EXPECT_THAT(seen,
                ElementsAre("loop-1 2 5000", "loop-1 2 5000", "loop-2 2 5000", "loop-2 2 5000"));
}

TEST_F(Tcp, ListeningOnATakenPortSaysSo) {
    EXPECT_THAT([&] { static_cast<void>(net::listen(loop, peer.address(), {})); },
                testing::ThrowsMessage<std::system_error>(HasSubstr("already in use")));
}

TEST_F(Tcp, AServerClosesOnRequestAndWithItsLoop) {
    const net::Server first = net::listen(loop, {}, {});
    const net::Server second = net::listen(loop, {}, {});
    EXPECT_EQ(awaited(first.close()), "ok");
    loop.shutdown();
    loop.await_termination();
    EXPECT_EQ(outcome(second.close()), "ok");
    EXPECT_THROW(static_cast<void>(net::listen(loop, {}, {})), Error);
}

TEST_F(Tcp, EveryWayThatConnectingCanFailEndsItsPromise) {
    const auto failure = [](const net::ConnectFuture& future) {
        EXPECT_FALSE(future.promise().await().is_success() || future.channel());
        return describe(future.promise().cause());
    };
    const auto throwing = [](Channel& /*channel*/) { throw std::runtime_error("no handlers"); };
    EXPECT_THAT(failure(net::connect(loop, {.ip = "not an address"})), HasSubstr("in digits"));
    EXPECT_THAT(failure(net::connect(loop, peer.address(), {.init = throwing})),
                HasSubstr("no handlers"));
    EXPECT_THAT(failure(net::connect(loop, peer.address(), {.channel = {.water_marks = {2, 1}}})),
                HasSubstr("water marks"));
    const Peer deaf(Peer::Listens::no);
    EXPECT_THAT(failure(net::connect(loop, deaf.address())), HasSubstr("refused"));

    Gate gate(loop);
    const net::ConnectFuture cancelled = net::connect(loop, peer.address());
    const net::ConnectFuture overtaken = net::connect(loop, peer.address());
    EXPECT_TRUE(cancelled.promise().cancel());
    loop.shutdown();
    gate.open();
    EXPECT_THAT(failure(cancelled), HasSubstr("cancelled"));
    EXPECT_THAT(failure(overtaken), HasSubstr("shut down"));
    EXPECT_THAT(failure(net::connect(loop, peer.address())), HasSubstr("shut down"));
}

TEST_F(Tcp, ConnectingToAFullBacklogTimesOut) {
    net::EventLoop server_loop;
    const net::Server server = net::listen(server_loop, {}, {.backlog = 0});
    const Gate never_accepts(server_loop);
    Cause cause;
    for (int attempt = 0; attempt < 10 && !cause; ++attempt) {
        cause = net::connect(loop, server.address(), {}, 50ms).promise().await().cause();
    }
    ASSERT_TRUE(cause);
    EXPECT_THAT(describe(cause), HasSubstr("timed out"));
}

TEST(SharedMessage, OneBufferAndOneRegionReachPeersOnSeveralLoopsWhole) {
    const std::string content = noise(300'000);
    const MemoryFile file(content);
    net::EventLoopGroup loops(2);
    std::array<Peer, 3> peers;
    const Ref<ByteBuf> buffer = ByteBufAllocator().direct_buffer();
    buffer->write_string(content);
    const auto region = make_ref<FileRegion>(file.path(), 0, std::ssize(content));
    for (Peer& peer : peers) {
        const Ref<Channel> channel = peer.connect(loops.next(), {.send_buffer_size = 16'384});
        channel->write(buffer);
        channel->write_and_flush(region);
    }
    for (const Peer& peer : peers) {
        EXPECT_TRUE(peer.read(2 * content.size()) == content + content);
    }
}

TEST(BoundedQueue, PlainWritesThatFillItDoNotStrandTheLoop) {
    net::EventLoop loop({.max_queued_tasks = 128});
    Peer peer;
    const Ref<Channel> channel = peer.connect(loop);
    std::this_thread::sleep_for(20ms);  // It shows the fault only once the loop is asleep.
    for (int count = 0; count < 128; ++count) {
        channel->write(buffer_of(*channel, "x"));
    }
    EXPECT_TRUE(eventually(
        [&] { return channel->write_and_flush(buffer_of(*channel, "!")).await().is_success(); }));
    EXPECT_EQ(peer.read(129), std::string(128, 'x') + "!");
}

}  // namespace
}  // namespace highwater::test
