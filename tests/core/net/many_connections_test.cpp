#include <gtest/gtest.h>
#include <malloc.h>
#include <sys/resource.h>

#include "core/net/loopback.hpp"
#include "highwater/channel/transport.hpp"

namespace highwater::test {
namespace {

constexpr ByteCount message_size = 1024;

/// Writes for as long as the channel is writable.
class Firehose final : public ChannelHandler {
public:
    void channel_active(ChannelHandlerContext& context) override { fill(context); }
    void channel_writability_changed(ChannelHandlerContext& context) override { fill(context); }

private:
    static void fill(ChannelHandlerContext& context) {
        static const std::string text(message_size, 'x');
        while (context.channel().is_writable()) {
            context.write(buffer_of(context.channel(), text));
        }
        context.flush();
    }
};

ByteCount heap_in_use() { return static_cast<ByteCount>(mallinfo2().uordblks); }

TEST(ManyConnections, AThousandStalledReadersCostWhatTheMarksPredict) {
    constexpr ByteCount connections = 1000;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    const auto meter = std::make_shared<BufferMeter>();
    net::EventLoop loop;
    const net::Server readers = net::listen(
        loop, {}, {.child = {.channel = {.auto_read = false}, .receive_buffer_size = 4096}});
    const net::TcpOptions options{.channel = {.allocator = ByteBufAllocator(meter)},
                                  .send_buffer_size = 4096,
                                  .init = [](Channel& channel) {
                                      channel.pipeline().add_last("firehose",
                                                                  std::make_shared<Firehose>());
                                  }};
    const ByteCount heap_before = heap_in_use();
    std::vector<net::ConnectFuture> futures;
    futures.reserve(static_cast<std::size_t>(connections));
    for (ByteCount count = 0; count < connections; ++count) {
        futures.push_back(net::connect(loop, readers.address(), options));
    }

    // A writer stops with the message that crosses the high mark.
    const WaterMarks marks;
    const ByteCount charge = message_size + netty_4_2_7.entry_overhead;
    const ByteCount most_messages = marks.high / charge + 1;
    for (const net::ConnectFuture& future : futures) {
        future.sync();
    }
    on_loop(loop, [&] {
        for (const net::ConnectFuture& future : futures) {
            const Ref<Channel> channel = future.channel();
            ASSERT_TRUE(channel->transport().write_loop().op_write());
            ASSERT_GE(channel->pending_bytes(), marks.low);
            ASSERT_LE(channel->pending_bytes(), most_messages * charge);
        }
        EXPECT_LE(meter->bytes, connections * most_messages * message_size);
        // What malloc really holds, with the entries, the promises and both ends' channels. (Under
        // a sanitizer it holds nothing, as that has an allocator of its own.)
        EXPECT_LE(heap_in_use() - heap_before, connections * marks.high * 3 / 2);
    });
    loop.shutdown();
    loop.await_termination();
    EXPECT_EQ(meter->buffers, 0);
}

}  // namespace
}  // namespace highwater::test
