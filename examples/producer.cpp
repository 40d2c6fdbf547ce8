// producer PORT COUNT: sends numbered lines to a local port, each behind a four-byte length.
// However slowly the peer reads, about 64 KiB wait in this process.

#include <iostream>
#include <string>

#include "highwater/net/tcp.hpp"

using namespace highwater;

class Producer final : public ChannelHandler {
public:
    Producer(long count, Promise all_sent) : count_(count), all_sent_(std::move(all_sent)) {}

    void channel_active(ChannelHandlerContext& context) override { produce(context); }
    void channel_writability_changed(ChannelHandlerContext& context) override { produce(context); }

    void exception_caught(ChannelHandlerContext& /*context*/, const Cause& cause) override {
        all_sent_.try_failure(cause);
    }
    // A close fires no writability event, so it needs an ending of its own.
    void channel_inactive(ChannelHandlerContext& /*context*/) override {
        all_sent_.try_failure(make_error(ErrorKind::closed, "the connection closed early"));
    }

private:
    void produce(ChannelHandlerContext& context) {
        while (next_ < count_ && context.channel().is_writable()) {
            const std::string line = "line " + std::to_string(next_++);
            Ref<ByteBuf> frame = context.allocator().direct_buffer();
            frame->write_int(static_cast<std::uint32_t>(line.size())).write_string(line);

            const bool is_last = next_ == count_;
            const Promise sent = context.write(std::move(frame));
            if (is_last) {
                sent.add_listener([this](const Promise& last) {
                    last.is_success() ? all_sent_.try_success()
                                      : all_sent_.try_failure(last.cause());
                });
            }
        }
        context.flush();  // Only flushed bytes drain, and make the channel writable again.
    }

    const long count_;
    const Promise all_sent_;
    long next_ = 0;
};

int main(int argc, char** argv) try {
    const long port = argc == 3 ? std::stol(argv[1]) : 0;
    const long count = argc == 3 ? std::stol(argv[2]) : 0;
    if (port < 1 || port > 65'535 || count < 1) {
        std::cerr << "usage: producer PORT COUNT\n";
        return 2;
    }

    net::EventLoop loop;
    const Promise all_sent(loop);
    const auto add_handlers = [=](Channel& channel) {
        channel.pipeline().add_last("producer", std::make_shared<Producer>(count, all_sent));
    };
    const net::Address address{"127.0.0.1", static_cast<std::uint16_t>(port)};
    const Ref<Channel> channel = net::connect(loop, address, {.init = add_handlers}).sync();
    all_sent.sync();  // A close would fail whatever the kernel has not taken yet.
    channel->close().sync();
} catch (const std::exception&) {
    std::cerr << describe(std::current_exception()) << '\n';
    return 1;
}
