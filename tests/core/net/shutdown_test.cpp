#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>

#include "core/net/loopback.hpp"
#include "highwater/handler/write_timeout_handler.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

using namespace std::chrono_literals;

struct SlowToLeave final : ChannelHandler {
    explicit SlowToLeave(std::atomic<int>& count) : removed(count) {}
    void channel_inactive(ChannelHandlerContext& context) override {
        std::this_thread::sleep_for(30ms);  // Long enough for a loop that did not wait to be gone.
        context.fire_channel_inactive();
    }
    void handler_removed(ChannelHandlerContext& context) override {
        context.executor().cancel({});
        ++removed;
    }
    std::atomic<int>& removed;
};

net::EventLoop& loop_of(net::EventLoop& loop) { return loop; }
net::EventLoop& loop_of(net::EventLoopGroup& group) { return group.next(); }

template <typename Io>
void end_in_either_order(const std::function<std::unique_ptr<Io>()>& make_io) {
    for (const bool io_ends_first : {false, true}) {
        std::atomic<int> removed = 0;
        Peer peer;
        std::unique_ptr<Io> io = make_io();
        auto work = std::make_unique<net::EventLoopGroup>(1);
        const auto init = [&](Channel& channel) {
            channel.pipeline().add_last("slow", std::make_shared<SlowToLeave>(removed),
                                        work->executors());
            channel.pipeline().add_last("timeout", std::make_shared<WriteTimeoutHandler>(1h),
                                        work->executors());
        };
        peer.connect(loop_of(*io), {.init = init})->write(ByteBufAllocator::empty_buffer());
        if (io_ends_first) {
            io.reset();
        }
        work.reset();
        io.reset();
        EXPECT_EQ(removed, 1);
    }
}

TEST(Shutdown, AGroupAndItsHandlersGroupMayEndInEitherOrder) {
    end_in_either_order<net::EventLoopGroup>(
        [] { return std::make_unique<net::EventLoopGroup>(1); });
}

TEST(Shutdown, SoMayALoopOnItsOwn) {
    end_in_either_order<net::EventLoop>([] { return std::make_unique<net::EventLoop>(); });
}

TEST(Shutdown, AListenerThatAlwaysReconnectsIsDropped) {
    const Warnings warnings;
    const Peer nobody(Peer::Listens::no);
    net::EventLoop loop;
    const std::function<void()> attempt = [&] {
        net::connect(loop, nobody.address()).promise().add_listener([&](const Promise& /*failed*/) {
            attempt();
        });
    };
    attempt();
    loop.shutdown();
    loop.await_termination();
    EXPECT_THAT(warnings.texts, testing::ElementsAre(testing::HasSubstr("retries without end")));
}

TEST(Shutdown, ALongChainOfWritesAfterItRunsToItsEndOnAShallowStack) {
    net::EventLoop loop;
    Peer peer;
    const Ref<Channel> channel = peer.connect(loop);
    loop.shutdown();
    loop.await_termination();
    int left = 20'000;
    int depth = 0;
    const std::function<void()> write_next = [&] {
        EXPECT_LE(++depth, 2);
        if (--left > 0) {
            channel->write(buffer_of(*channel, "x")).add_listener([&](const Promise& /*failed*/) {
                write_next();
            });
        }
        --depth;
    };
    write_next();
    EXPECT_EQ(left, 0);
}

TEST(Shutdown, AHandlerThatIsRemovedAfterItsLoopHasEndedIsStillTold) {
    std::atomic<int> removed = 0;
    net::EventLoopGroup work(1);
    net::EventLoop loop;
    Peer peer;
    const auto init = [&](Channel& channel) {
        channel.pipeline().add_last("early", std::make_shared<SlowToLeave>(removed));
        channel.pipeline().add_last("late", std::make_shared<ChannelHandler>(), work.executors());
    };
    const Ref<Channel> channel = peer.connect(loop, {.init = init});
    Gate busy(work.next());  // The close cannot get as far as removing the handlers.
    loop.shutdown();
    loop.await_termination();
    EXPECT_TRUE(channel->pipeline().remove("early"));
    EXPECT_EQ(removed, 1);
    busy.open();
}

[[noreturn]] void exit_with_a_static_loop_that_warns() {
    static net::EventLoop loop;
    static Peer peer;
    static const Ref<Channel> channel = peer.connect(loop);
    channel->write(buffer_of(*channel, "x")).add_listener([](const Promise& /*closed*/) {
        throw std::runtime_error("at the very end");
    });
    set_warning_handler([prefix = std::string(100, '>')](const std::string& text) {
        std::fprintf(stderr, "%s%s\n", prefix.c_str(), text.c_str());
    });
    std::exit(0);
}

TEST(ShutdownDeathTest, AStaticLoopCanStillWarn) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exit_with_a_static_loop_that_warns(), testing::ExitedWithCode(0),
                ">{100}a listener threw: at the very end");
}

}  // namespace
}  // namespace highwater::test
