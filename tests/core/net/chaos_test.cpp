#include <gmock/gmock.h>

#include <deque>
#include <thread>

#include "core/net/loopback.hpp"
#include "highwater/channel/pending_write_queue.hpp"
#include "highwater/handler/channel_traffic_shaping_handler.hpp"
#include "highwater/handler/chunked_write_handler.hpp"
#include "highwater/handler/flush_consolidation_handler.hpp"
#include "highwater/handler/idle_state_handler.hpp"
#include "highwater/handler/write_timeout_handler.hpp"

namespace highwater::test {
namespace {

// Handlers that do anything at all, in every callback and on any executor, until all is shut down.
// The seed fixes the choices, and the threads decide who draws which.

using namespace std::chrono_literals;
using Context = ChannelHandlerContext;

/// What a run's threads share. It outlives them all.
class Ledger {
public:
    explicit Ledger(unsigned seed) : draws_(std::uint64_t{seed} << 32) {}

    /// From 0 to `bound` - 1.
    unsigned draw(unsigned bound) {
        std::uint64_t mixed = ++draws_ * 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9;
        return static_cast<unsigned>(mixed >> 33) % bound;
    }

    void watch(const Promise& promise) {
        std::unique_lock lock(mutex_);
        std::atomic<int>& count = completions.emplace_back();
        lock.unlock();
        promise.add_listener([&count](const Promise& /*done*/) { ++count; });
    }

    std::deque<std::atomic<int>> completions;
    std::atomic<int> deeds_left = 4000;
    /// Everything that must be gone at the end holds a copy.
    const std::shared_ptr<BufferMeter> meter = std::make_shared<BufferMeter>();
    std::unique_ptr<EventExecutorGroup> helpers;
    std::vector<std::shared_ptr<void>> kept_helpers;

private:
    std::atomic<std::uint64_t> draws_;
    std::mutex mutex_;
};

class Stream final : public ChunkedInput {
public:
    explicit Stream(Ledger& ledger) : ledger_(ledger) {}
    Ref<Message> read_chunk(const ByteBufAllocator& allocator) override {
        if (ledger_.draw(20) == 0) {
            throw std::runtime_error("a chunk");
        }
        --left_;
        Ref<ByteBuf> chunk = allocator.direct_buffer();
        chunk->write_string(std::string(3000, 'c'));
        return chunk;
    }
    [[nodiscard]] bool is_end_of_input() const override { return left_ == 0; }
    [[nodiscard]] ByteCount length() const override { return -1; }
    [[nodiscard]] ByteCount progress() const override { return 0; }

private:
    Ledger& ledger_;
    const std::shared_ptr<BufferMeter> counted_ = ledger_.meter;
    int left_ = 5;
};

/// Holds each write until the next flush.
class Hoarder final : public ChannelHandler {
public:
    void handler_added(Context& context) override { queue_.emplace(context); }
    void handler_removed(Context& /*context*/) override {
        is_removed_ = true;
        queue_->remove_and_write_all();
    }
    void write(Context& context, Ref<Message> message, const Promise& promise) override {
        is_removed_ || !context.channel().is_open() ? context.write(std::move(message), promise)
                                                    : queue_->add(std::move(message), promise);
    }
    void flush(Context& context) override {
        queue_->remove_and_write_all();
        context.flush();
    }

private:
    std::optional<PendingWriteQueue> queue_;
    bool is_removed_ = false;
};

class Vandal final : public ChannelHandler {
public:
    explicit Vandal(Ledger& ledger) : ledger_(ledger) {}

    void handler_added(Context& context) override { misbehave(context); }
    void handler_removed(Context& context) override { misbehave(context); }
    void write(Context& context, Ref<Message> message, const Promise& promise) override {
        around(context, [&] { context.write(std::move(message), promise); });
    }
    void flush(Context& context) override {
        around(context, [&] { context.flush(); });
    }
    void close(Context& context, const Promise& promise) override {
        around(context, [&] { context.close(promise); });
    }
    void channel_active(Context& context) override {
        around(context, [&] { context.fire_channel_active(); });
    }
    void channel_inactive(Context& context) override {
        around(context, [&] { context.fire_channel_inactive(); });
    }
    void channel_unregistered(Context& context) override {
        around(context, [&] { context.fire_channel_unregistered(); });
    }
    void channel_read(Context& context, Ref<Message> message) override {
        around(context, [&] { context.fire_channel_read(std::move(message)); });
    }
    void channel_read_complete(Context& context) override {
        around(context, [&] { context.fire_channel_read_complete(); });
    }
    void channel_writability_changed(Context& context) override {
        around(context, [&] { context.fire_channel_writability_changed(); });
    }
    void user_event_triggered(Context& context, const std::any& event) override {
        around(context, [&] { context.fire_user_event_triggered(event); });
    }
    void exception_caught(Context& context, const Cause& cause) override {
        around(context, [&] { context.fire_exception_caught(cause); });
    }

private:
    void around(Context& context, const std::function<void()>& pass_on) {
        misbehave(context);
        pass_on();
        misbehave(context);
    }

    void misbehave(Context& context) {
        static thread_local int depth = 0;
        if (depth > 6 || ledger_.draw(3) != 0 || --ledger_.deeds_left < 0) {
            return;
        }
        const unsigned choice = ledger_.draw(1000);
        if (choice < 100) {
            throw std::runtime_error("vandalism");
        }
        ++depth;
        const std::unique_ptr<int, void (*)(int*)> undo(&depth, [](int* left) { --*left; });
        act(context, choice);
    }

    void act(Context& context, unsigned choice) {
        Channel& channel = context.channel();
        if (choice < 550) {
            write_something(context);
        } else if (choice < 680) {
            context.flush();
        } else if (choice < 830) {
            add_something(channel.pipeline());
        } else if (choice < 920) {
            channel.pipeline().remove(choice < 840 ? context.name() : any_name());
        } else if (choice < 950) {
            channel.set_auto_read(choice < 942);
        } else if (choice < 990) {
            context.fire_user_event_triggered(choice);
        } else {
            ledger_.watch(choice < 998 ? context.close() : channel.shutdown_output());
        }
    }

    void write_something(Context& context) {
        Channel& channel = context.channel();
        Ref<Message> message = buffer_of(channel, std::string(ledger_.draw(20'000), 'x'));
        if (const unsigned form = ledger_.draw(10); form < 2) {
            message = form == 0 ? make_ref<Message>() : Ref<Message>(make_ref<Stream>(ledger_));
        } else if (form == 2) {
            channel.write(message, channel.void_promise());
        }
        const Promise promise =
            ledger_.draw(2) == 0 ? context.new_promise() : channel.new_promise();
        ledger_.watch(promise);
        promise.add_listener(
            [this, &context, kept = Ref(channel)](const Promise& /*done*/) { misbehave(context); });
        ledger_.draw(2) == 0 ? context.write(std::move(message), promise)
                             : channel.write_and_flush(std::move(message), promise);
        if (ledger_.draw(10) == 0) {
            promise.cancel();
        }
    }

    void add_something(ChannelPipeline& pipeline) {
        const auto add = [&](const auto& handler) {
            EventExecutorGroup* group = ledger_.draw(3) == 0 ? ledger_.helpers.get() : nullptr;
            switch (ledger_.draw(3)) {
                case 0: pipeline.add_first(any_name(), handler, group); break;
                case 1: pipeline.add_last(any_name(), handler, group); break;
                default: pipeline.replace(any_name(), any_name(), handler);
            }
        };
        switch (ledger_.draw(12)) {
            case 0: return add(std::make_shared<ChunkedWriteHandler>());
            case 1: return add(std::make_shared<FlushConsolidationHandler>(4, true));
            case 2: return add(std::make_shared<WriteTimeoutHandler>(30ms));
            case 3:
                return add(std::make_shared<IdleStateHandler>(IdleOptions{1ms, 1ms, 1ms, true}));
            case 4:
                return add(
                    std::make_shared<ChannelTrafficShapingHandler>(TrafficOptions{500'000, 10ms}));
            case 5: return add(std::make_shared<Hoarder>());
            default: return add(std::make_shared<Vandal>(ledger_));
        }
    }

    std::string any_name() { return std::to_string(ledger_.draw(8)); }

    Ledger& ledger_;
    const std::shared_ptr<BufferMeter> counted_ = ledger_.meter;
};

void run_wild(Ledger& ledger, unsigned seed) {
    const std::optional<std::size_t> bound =
        seed % 3 == 0 ? std::optional<std::size_t>(32) : std::nullopt;
    auto io = std::make_unique<net::EventLoopGroup>(2, net::LoopOptions{.max_queued_tasks = bound});
    auto work =
        std::make_unique<net::EventLoopGroup>(2, net::LoopOptions{.max_queued_tasks = bound});
    // Handlers go on choosing from these after the group has gone.
    const std::vector<EventExecutor*> helpers{&work->next(), &work->next()};
    ledger.kept_helpers = {helpers[0]->keep_alive(), helpers[1]->keep_alive()};
    ledger.helpers = std::make_unique<EventExecutorGroup>(helpers);
    const net::TcpOptions options{
        .channel = {.release = all_releases.at(seed % all_releases.size()),
                    .water_marks = {8000, 16'000},
                    .allocator = ByteBufAllocator(ledger.meter)},
        .send_buffer_size = 8192,
        .init = [&ledger](Channel& channel) {
            channel.pipeline().add_last("near", std::make_shared<Vandal>(ledger));
            channel.pipeline().add_last("away", std::make_shared<Vandal>(ledger),
                                        ledger.helpers.get());
        }};
    {
        const net::Server server = net::listen(*io, {}, {.child = options});
        std::vector<net::ConnectFuture> clients;
        const int deeds_at_shutdown = 200 + static_cast<int>(ledger.draw(2500));
        const auto write_from_here = [&] {
            const net::ConnectFuture& client =
                clients.at(ledger.draw(static_cast<unsigned>(clients.size())));
            if (const Ref<Channel> channel = client.channel()) {
                ledger.watch(channel->write_and_flush(buffer_of(*channel, "from outside")));
            }
        };
        for (int round = 0; round < 1000 && ledger.deeds_left > deeds_at_shutdown; ++round) {
            if (round % 20 == 0 || round < 4) {
                clients.push_back(net::connect(io->next(), server.address(), options));
                ledger.watch(clients.back().promise());
            }
            write_from_here();
            std::this_thread::sleep_for(100us);
        }
        (seed / 4 % 2 == 0 ? io : work)->shutdown();
        for (int round = 0; round < 50; ++round) {
            write_from_here();
        }
    }
    (seed / 8 % 2 == 0 ? io : work).reset();
}

class Chaos : public testing::TestWithParam<unsigned> {};

TEST_P(Chaos, EachPromiseCompletesOnceAndNothingLeaks) {
    Ledger ledger(GetParam());
    set_warning_handler([](const std::string& /*expected*/) {});
    run_wild(ledger, GetParam());
    set_warning_handler(nullptr);
    EXPECT_GT(ledger.completions.size(), 50U);
    EXPECT_EQ(std::count(ledger.completions.begin(), ledger.completions.end(), 1),
              std::ssize(ledger.completions));
    EXPECT_EQ(ledger.meter->buffers, 0);
    EXPECT_EQ(ledger.meter.use_count(), 1) << "a channel, a handler or a stream is left";
}

INSTANTIATE_TEST_SUITE_P(Seed, Chaos, testing::Range(0U, 32U));

}  // namespace
}  // namespace highwater::test
