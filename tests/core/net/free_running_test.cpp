// Real threads on real sockets, in whatever order the kernel runs them. These are the tests that
// give the sanitizers something to find. A seed fixes the choices, but not the timing.

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <random>
#include <thread>

#include "core/net/loopback.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t writers = 8;
constexpr std::size_t writes_each = 400;

struct Label {
    std::uint32_t writer;
    std::uint32_t serial;

    [[nodiscard]] std::string frame() const {
        std::string bytes(sizeof(Label) + (serial * 37 + writer) % 600, static_cast<char>(serial));
        std::memcpy(bytes.data(), this, sizeof(Label));
        return bytes;
    }
};

struct Write {
    Promise promise;
    std::atomic<int> completions{0};
    bool arrived = false;
};

class Quiet final : public ChannelHandler {
public:
    void exception_caught(ChannelHandlerContext& /*context*/, const Cause& /*cause*/) override {}
    // Being outbound, it makes every write visit its executor.
    void flush(ChannelHandlerContext& context) override { context.flush(); }
};

enum class Ending : std::uint8_t { none, close, shutdown_output, reset, loop_shutdown };

/// Eight writers and a reader that stalls. The writers end while their objects are in flight.
class Storm {
public:
    Storm(unsigned seed, const net::LoopOptions& loop_options = {}, bool second_executor = false)
        : random_(seed), loop_(loop_options) {
        const auto init = [&](Channel& channel) {
            channel.pipeline().add_last("quiet", std::make_shared<Quiet>(),
                                        second_executor ? handler_group_.executors() : nullptr);
        };
        channel_ = peer_.connect(
            loop_, {.channel = {.release = all_releases.at(seed % all_releases.size()),
                                .allocator = ByteBufAllocator(meter_)},
                    .send_buffer_size = 32'768,
                    .init = init});
    }

    void run(Ending ending) {
        const std::size_t ends_at = random_() % (writers * writes_each);
        std::jthread reader([&] { read(ending == Ending::reset ? ends_at * 100 : SIZE_MAX); });
        {
            std::vector<std::jthread> threads;
            threads.reserve(writers);
            for (std::uint32_t writer = 0; writer < writers; ++writer) {
                threads.emplace_back([=, this] { write_all(writer, ending, ends_at); });
            }
        }
        // A bounded queue may reject a flush, so one is not enough.
        EXPECT_TRUE(eventually([&] {
            channel_->flush();
            return completed_ >= writers * writes_each;
        }));
        loop_.shutdown();
        loop_.await_termination();
        handler_group_.shutdown();
        handler_group_.await_termination();
        reader.join();
        check(ending);
    }

    [[nodiscard]] std::size_t count(const std::string& wanted) const {
        return static_cast<std::size_t>(std::ranges::count_if(
            writes_, [&](const Write& write) { return outcome(write.promise) == wanted; }));
    }

private:
    Write& write_of(Label label) { return writes_.at(label.writer * writes_each + label.serial); }

    void write_all(std::uint32_t writer, Ending ending, std::size_t ends_at) {
        for (std::uint32_t serial = 0; serial < writes_each; ++serial) {
            const Label label{writer, serial};
            Write& write = write_of(label);
            Ref<ByteBuf> frame = buffer_of(*channel_, label.frame());
            write.promise = serial % 7 == writer ? channel_->write_and_flush(std::move(frame))
                                                 : channel_->write(std::move(frame));
            write.promise.add_listener([&write, this](const Promise& /*done*/) {
                ++write.completions;
                ++completed_;
            });
            if (serial % 50 == 49) {
                write.promise.cancel();
                std::this_thread::sleep_for(200us);
            }
            if (started_++ == ends_at) {
                end(ending);
            }
        }
    }

    void end(Ending ending) {
        switch (ending) {
            case Ending::close: channel_->close(); break;
            case Ending::shutdown_output: channel_->shutdown_output(); break;
            case Ending::loop_shutdown: loop_.shutdown(); break;
            case Ending::none:
            case Ending::reset: break;
        }
    }

    void read(std::size_t resets_after) {
        while (received_.size() <= resets_after) {
            const std::string bytes = peer_.read(1 + random_() % 60'000);
            if (bytes.empty()) {
                return;
            }
            received_ += bytes;
            std::this_thread::sleep_for(random_() % 8 == 0 ? 10ms : 0ms);
        }
        peer_.reset();
    }

    void check_stream() {
        std::array<std::uint32_t, writers> next_serial{};
        for (std::string_view rest = received_; rest.size() >= sizeof(Label);) {
            Label label{};
            std::memcpy(&label, rest.data(), sizeof label);
            ASSERT_GE(label.serial, next_serial.at(label.writer));
            next_serial.at(label.writer) = label.serial + 1;
            const std::string frame = label.frame();
            const std::string_view found = rest.substr(0, frame.size());
            ASSERT_TRUE(frame.starts_with(found));
            write_of(label).arrived = found == frame;
            rest.remove_prefix(found.size());
        }
    }

    void check(Ending ending) {
        check_stream();
        for (const Write& write : writes_) {
            ASSERT_EQ(write.completions, 1);
            // A reset destroys what the kernel had taken.
            const bool may_be_lost = ending == Ending::reset && !write.arrived;
            // Netty 4.0.29 settles a batch after its last call, so an error fails what earlier
            // calls of that batch have sent.
            const bool may_fail_though_sent =
                ending == Ending::reset && write.arrived && &channel_->release() == &netty_4_0_29;
            ASSERT_TRUE(write.arrived == write.promise.is_success() || may_be_lost ||
                        may_fail_though_sent);
        }
        EXPECT_EQ(meter_->buffers, 0);
        EXPECT_EQ(channel_->ref_count(), 1);
    }

    std::mt19937 random_;
    std::shared_ptr<BufferMeter> meter_ = std::make_shared<BufferMeter>();
    net::EventLoopGroup handler_group_{1};
    net::EventLoop loop_;
    Peer peer_;
    Ref<Channel> channel_;
    std::vector<Write> writes_{writers * writes_each};
    std::atomic<std::size_t> started_{0};
    std::atomic<std::size_t> completed_{0};
    std::string received_;
};

class FreeRunning : public testing::TestWithParam<unsigned> {};

TEST_P(FreeRunning, EightWritersAndAStallingReaderLoseNothing) {
    Storm storm(GetParam());
    storm.run(Ending::none);
    EXPECT_EQ(storm.count("ok") + storm.count("cancelled"), writers * writes_each);
}

TEST_P(FreeRunning, ThroughAHandlerOnAnotherThread) {
    Storm(GetParam(), {}, /*second_executor=*/true).run(Ending::close);
}

TEST_P(FreeRunning, AWriteWakesAHandlersExecutorWithNoFlush) {
    struct Swallower final : ChannelHandler {
        void write(ChannelHandlerContext& /*context*/, Ref<Message> /*message*/,
                   const Promise& promise) override {
            promise.try_success();
        }
    };
    net::EventLoopGroup group(1);
    net::EventLoop loop;
    Peer peer;
    const auto init = [&](Channel& channel) {
        channel.pipeline().add_last("swallower", std::make_shared<Swallower>(), group.executors());
    };
    const Ref<Channel> channel = peer.connect(
        loop,
        {.channel = {.release = all_releases.at(GetParam() % all_releases.size())}, .init = init});
    // The first few may find the executor still awake.
    for (int count = 0; count < 20; ++count) {
        ASSERT_TRUE(channel->write(buffer_of(*channel, "x")).await_for(patience));
    }
}

TEST_P(FreeRunning, ABoundedQueueRejectsWritesCleanly) {
    Storm storm(GetParam(), {.max_queued_tasks = 8});
    storm.run(Ending::none);
    EXPECT_EQ(storm.count("ok") + storm.count("cancelled") + storm.count("rejected"),
              writers * writes_each);
}

TEST_P(FreeRunning, CloseAtARandomMoment) { Storm(GetParam()).run(Ending::close); }

TEST_P(FreeRunning, ShutdownOutputAtARandomMoment) {
    Storm(GetParam()).run(Ending::shutdown_output);
}

TEST_P(FreeRunning, ResetAtARandomMoment) { Storm(GetParam()).run(Ending::reset); }

TEST_P(FreeRunning, LoopShutdownWithWorkQueued) { Storm(GetParam()).run(Ending::loop_shutdown); }

TEST_P(FreeRunning, AWriterEndsBeforeAnyOfItsPooledObjectsComesBack) {
    const auto meter = std::make_shared<BufferMeter>();
    net::EventLoop loop;
    Peer peer;
    const Ref<Channel> channel = peer.connect(
        loop, {.channel = {.release = all_releases.at(GetParam() % all_releases.size()),
                           .allocator = ByteBufAllocator(meter)}});
    Gate gate(loop);
    std::jthread([&] {
        for (int count = 0; count < 1000; ++count) {
            channel->write_and_flush(buffer_of(*channel, "x"));
        }
    }).join();
    EXPECT_EQ(meter->buffers, 1000);
    gate.open();
    EXPECT_EQ(peer.read(1000), std::string(1000, 'x'));
    channel->close().sync();
    EXPECT_EQ(meter->buffers, 0);
}

// Each seed also picks one of the three releases, and so one of the three recyclers.
INSTANTIATE_TEST_SUITE_P(Seed, FreeRunning, testing::Values(3U, 4U, 5U));

}  // namespace
}  // namespace highwater::test
