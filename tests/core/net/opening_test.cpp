#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <filesystem>
#include <set>
#include <thread>

#include "core/net/loopback.hpp"
#include "support/rig.hpp"

namespace {
std::atomic<int> next_accept_error = 0;
}  // namespace

// The linker sends the library's calls of accept4 through here.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __real_accept4(int socket, sockaddr* address, socklen_t* size, int flags);
extern "C" int __wrap_accept4(int socket, sockaddr* address, socklen_t* size, int flags) {
    errno = next_accept_error.exchange(0);
    return errno != 0 ? -1 : __real_accept4(socket, address, size, flags);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace highwater::test {
namespace {

using namespace std::chrono_literals;

struct Greeter final : ChannelHandler {
    void handler_added(ChannelHandlerContext& context) override {
        context.write_and_flush(buffer_of(context.channel(), "hello"));
    }
};

struct Greeted final : ChannelHandler {
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
        text = as_buffer(message.get())->read_string(5);
        context.close();
    }
    std::string text;
};

const net::ListenOptions greeting{.child = {.init = [](Channel& channel) {
                                      channel.pipeline().add_last("greeter",
                                                                  std::make_shared<Greeter>());
                                  }}};

std::string greeting_from(net::EventLoop& loop, const net::Server& server) {
    const auto greeted = std::make_shared<Greeted>();
    const auto init = [&](Channel& channel) { channel.pipeline().add_last("greeted", greeted); };
    const Ref<Channel> client = net::connect(loop, server.address(), {.init = init}).sync();
    return client->close_future().await_for(patience) ? greeted->text : "";
}

TEST(Opening, AnAcceptedChannelCanSendFromHandlerAdded) {
    net::EventLoop loop;
    EXPECT_EQ(greeting_from(loop, net::listen(loop, {}, greeting)), "hello");
}

TEST(Opening, AConnectionThatWasLostBeforeItWasAcceptedStopsNothing) {
    const Warnings warnings;
    net::EventLoop loop;
    const net::Server server = net::listen(loop, {}, greeting);
    for (const int error : {ECONNABORTED, EPROTO, ENETDOWN, EHOSTUNREACH, EINTR}) {
        on_loop(loop, [error] { next_accept_error = error; });
        EXPECT_EQ(greeting_from(loop, server), "hello");
        EXPECT_EQ(next_accept_error, 0);
    }
    EXPECT_EQ(warnings.texts, Log{});
}

TEST(Opening, ListenRefusesBadOptionsAtOnce) {
    net::EventLoop loop;
    for (const ChannelOptions& bad :
         {ChannelOptions{.water_marks = {10, 1}}, {.write_spin_count = 0}}) {
        EXPECT_THROW(static_cast<void>(net::listen(loop, {}, {.child = {.channel = bad}})),
                     std::invalid_argument);
    }
}

std::set<int> inherited_descriptors() {
    std::set<int> descriptors;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
        const int descriptor = std::stoi(entry.path().filename());
        if (entry.is_socket() && ::fcntl(descriptor, F_GETFD) == 0) {
            descriptors.insert(descriptor);
        }
    }
    return descriptors;
}

TEST(Opening, NoChildProcessInheritsASocket) {
    const std::set<int> before = inherited_descriptors();
    net::EventLoop loop;
    std::atomic<bool> accepted = false;
    const net::Server server =
        net::listen(loop, {}, {.child = {.init = [&](Channel& /*channel*/) { accepted = true; }}});
    const Ref<Channel> client = net::connect(loop, server.address()).sync();
    ASSERT_TRUE(eventually([&] { return accepted.load(); }));
    EXPECT_EQ(inherited_descriptors(), before);
}

TEST(Opening, ATimeoutOfZeroIsNone) {
    net::EventLoop loop;
    const Peer peer;
    for (int attempt = 0; attempt < 20; ++attempt) {
        EXPECT_EQ(outcome(net::connect(loop, peer.address(), {}, 0ns).promise().await()), "ok");
    }
}

TEST(Opening, TheListenerComesBeforeChannelActiveAndSyncAfterIt) {
    struct Slow final : ChannelHandler {
        explicit Slow(Log& notes) : log(notes) {}
        void channel_active(ChannelHandlerContext& /*context*/) override {
            std::this_thread::sleep_for(20ms);
            log.emplace_back("active");
        }
        Log& log;
    };
    Log log;
    net::EventLoop loop;
    const Peer peer;
    Gate gate(loop);
    const net::ConnectFuture future =
        net::connect(loop, peer.address(), {.init = [&](Channel& channel) {
                         channel.pipeline().add_last("slow", std::make_shared<Slow>(log));
                     }});
    future.promise().add_listener([&](const Promise& /*done*/) {
        log.emplace_back(future.sync()->is_active() ? "connected" : "not yet");
    });
    gate.open();
    future.sync();
    EXPECT_EQ(log, (Log{"connected", "active"}));
}

TEST(Opening, AConnectFailsIfItsInitCloses) {
    net::EventLoop loop;
    const Peer peer;
    const auto future =
        net::connect(loop, peer.address(), {.init = [](Channel& channel) { channel.close(); }});
    EXPECT_EQ(outcome(future.promise().await()), "closed");
}

}  // namespace
}  // namespace highwater::test
