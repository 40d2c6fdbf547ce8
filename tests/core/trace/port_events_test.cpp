// What the port tells of the things outside its list: handlers, reads, timers, pools and threads.
#include <gmock/gmock.h>

#include <optional>
#include <random>

#include "highwater/channel/pending_write_queue.hpp"
#include "highwater/handler/channel_traffic_shaping_handler.hpp"
#include "highwater/handler/chunked_write_handler.hpp"
#include "highwater/races/catalogue.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/sim/explorer.hpp"
#include "highwater/trace/recorder.hpp"
#include "highwater/trace/whereabouts.hpp"

namespace highwater::trace {
namespace {

static_assert(static_cast<int>(EventKind::socket_closed) == 52, "the first release's last kind");

Snapshot end_of(const Trace& trace) {
    Snapshot snapshot;
    for (const Event& event : trace.events) {
        snapshot.apply(event);
    }
    return snapshot;
}

/// Keeps all writes until it is told to let them go.
struct Dam final : ChannelHandler {
    void handler_added(ChannelHandlerContext& context) override { queue.emplace(context); }
    void handler_removed(ChannelHandlerContext& /*context*/) override {
        queue->remove_and_fail_all(make_error(ErrorKind::closed, "it was removed"));
    }
    void write(ChannelHandlerContext& /*context*/, Ref<Message> message,
               const Promise& promise) override {
        queue->add(std::move(message), promise);
    }

    std::optional<PendingWriteQueue> queue;
};

/// Three chunks, which are in memory only once they have been read.
struct ThreeChunks final : ChunkedInput {
    explicit ThreeChunks(ByteCount& total) : made(total) {}

    Ref<Message> read_chunk(const ByteBufAllocator& allocator) override {
        ++chunks;
        made += 100;
        Ref<ByteBuf> chunk = allocator.direct_buffer();
        chunk->write_string(std::string(100, 'c'));
        return chunk;
    }
    [[nodiscard]] bool is_end_of_input() const override { return chunks == 3; }
    [[nodiscard]] ByteCount length() const override { return 300; }
    [[nodiscard]] ByteCount progress() const override { return 100 * chunks; }

    ByteCount& made;
    ByteCount chunks = 0;
};

/// A channel with each sort of handler that holds writes, and the snapshot of all that it does.
class WatchedChannel final : Sink {
public:
    explicit WatchedChannel(const Release& release) : sim_(release, &recorder_) {
        sim_.on("loop", [this] {
            channel_.pipeline().add_last("dam", dam_);
            channel_.pipeline().add_last("shaper", shaper_);
            channel_.pipeline().add_last("chunker", std::make_shared<ChunkedWriteHandler>());
        });
    }

    void act(std::mt19937& random) {
        const std::string bytes(1 + random() % 400, 'x');
        const std::string_view thread = random() % 2 == 0 ? "loop" : "app";
        switch (random() % 10) {
            case 0:
            case 1:
                written_ += std::ssize(bytes);
                return sim_.on(thread, [&] { channel_.write(sim_.buffer(bytes)); });
            case 2:
                return sim_.on(thread, [&] { channel_.write(make_ref<ThreeChunks>(written_)); });
            case 3: return sim_.on(thread, [&] { channel_.flush(); });
            case 4: return sim_.on("loop", [&] { dam_->queue->remove_and_write_all(); });
            case 5: return sim_.peer_read(connection_, std::ssize(bytes));
            case 6:
                sent_by_peer_ += std::ssize(bytes);
                return sim::Simulation::peer_write(connection_, bytes);
            case 7:
                auto_read_ = !auto_read_;
                return sim_.on("loop", [&] { channel_.set_auto_read(auto_read_); });
            case 8: return sim_.wait(std::chrono::milliseconds(std::ssize(bytes)));
            default: return sim_.run();
        }
    }

    void expect_same_holdings() const {
        EXPECT_EQ(holds("shaper").bytes, shaper_->queue_size());
        EXPECT_EQ(holds("dam").messages, std::ssize(*dam_->queue));
        EXPECT_EQ(handler("dam").counted, dam_->queue->bytes());
        EXPECT_EQ(drawn().pending, channel_.pending_bytes());
        const Held held = held_by(snapshot_, channel_.trace_id(), drawn());
        EXPECT_TRUE(held.is_all);
        EXPECT_EQ(held.bytes, written_ - connection_.socket.sent());
    }

    void expect_same_input() const {
        const ByteCount unread = connection_.socket.unread();
        const ByteCount arrived = std::min(unread, receive_buffer);
        EXPECT_EQ(drawn().input, (InputState{auto_read_, receive_buffer, arrived, unread - arrived,
                                             sent_by_peer_ - unread}));
    }

    void expect_same_next_timer() {
        std::optional<Nanoseconds> next;
        for (const auto& [timer, due] : snapshot_.executor(drawn().loop).timers) {
            next = std::min(next.value_or(Nanoseconds::max()), Nanoseconds(due));
        }
        EXPECT_EQ(next, sim_.loop().next_deadline());
    }

    void expect_nothing_held_after_a_close() {
        sim_.run();
        sim_.on("loop", [this] { channel_.close(); });
        sim_.run();
        EXPECT_EQ(held_by(snapshot_, channel_.trace_id(), drawn()).bytes, 0);
        expect_same_next_timer();
    }

    [[nodiscard]] Load holds(std::string_view name) const {
        return handler(name).holds.value_or(Load{});
    }
    [[nodiscard]] const std::string& name() const { return names_.at(drawn().identity.name); }

private:
    static constexpr ByteCount receive_buffer = 500;

    void accept(const Event& event, const Tables& tables) override {
        snapshot_.apply(event);
        if (names_.size() != tables.names.size()) {
            names_ = tables.names;
        }
    }

    [[nodiscard]] const ChannelState& drawn() const {
        return snapshot_.channel(channel_.trace_id());
    }
    [[nodiscard]] const HandlerState& handler(std::string_view name) const {
        return *std::ranges::find(drawn().handlers, name,
                                  [this](const auto& each) { return names_.at(each.name); });
    }

    Snapshot snapshot_;
    std::vector<std::string> names_;
    ByteCount written_ = 0;
    ByteCount sent_by_peer_ = 0;
    bool auto_read_ = true;
    std::shared_ptr<Dam> dam_ = std::make_shared<Dam>();
    std::shared_ptr<ChannelTrafficShapingHandler> shaper_ =
        std::make_shared<ChannelTrafficShapingHandler>(TrafficOptions{.write_limit = 500});
    Recorder recorder_{this};
    sim::Simulation sim_;
    sim::Connection connection_ =
        sim_.connect({.socket = {.send_buffer_size = 600, .receive_buffer_size = receive_buffer},
                      .channel = {.water_marks = {500, 1000}, .name = "client"}});
    Channel& channel_ = connection_.channel;
};

TEST(PortEvents, HoldingsInputAndTimersEqualThePortAfterEachStep) {
    std::map<std::string, std::int64_t> most_held{{"dam", 0}, {"shaper", 0}, {"chunker", 0}};
    for (unsigned seed = 1; seed <= 40; ++seed) {
        std::mt19937 random(seed);
        WatchedChannel watched(*all_releases.at(seed % all_releases.size()));
        EXPECT_EQ(watched.name(), "client");
        for (int step = 0; step < 120; ++step) {
            watched.act(random);
            watched.expect_same_holdings();
            watched.expect_same_input();
            watched.expect_same_next_timer();
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", step " << step;
            for (auto& [handler, most] : most_held) {
                most = std::max(most, watched.holds(handler).bytes);
            }
        }
        watched.expect_nothing_held_after_a_close();
    }
    // Each has held more than one message at some time.
    EXPECT_THAT(most_held, testing::Each(testing::Pair(testing::_, testing::Gt(400))));
}

TEST(PortEvents, ARemovedHandlerKeepsItsChargeUntilItRefunds) {
    Recorder recorder;
    sim::Simulation sim(netty_4_1_48, &recorder);
    Channel& channel = sim.connect().channel;
    sim.on("loop", [&] {
        channel.pipeline().add_last("dam", std::make_shared<Dam>());
        channel.write(sim.buffer(std::string(100, 'a')));
        channel.write(sim.buffer(std::string(100, 'b')));
        channel.pipeline().remove("dam");
    });
    const Trace trace = recorder.take({});
    Snapshot state;
    std::vector<std::int64_t> charges;
    for (const Event& event : trace.events) {
        state.apply(event);
        if (event.kind == EventKind::handler_removed || event.kind == EventKind::handler_holds) {
            const auto& left = state.channel(event.channel).charges_left;
            charges.push_back(left.contains(event.subject) ? left.at(event.subject) : 0);
        }
    }
    EXPECT_EQ(charges, (std::vector<std::int64_t>{0, 0, 328, 164, 0}));
}

TEST(PortEvents, QueuedObjectWeighsItsSizeAndNotItsEstimate) {
    const Trace trace =
        scenario::record(scenario::parse("handler encoder\napp write object 5000 x3\n", "s"));
    const Snapshot end = end_of(trace);
    EXPECT_EQ(end.channel(1).pending, 3 * (8 + 32));
    EXPECT_EQ(held_by(end, 1, end.channel(1)).bytes, 15'000);
    EXPECT_EQ(trace.header.time, TimeKind::simulated);
    EXPECT_EQ(trace.header.recorded, Aspects::all());
}

TEST(PortEvents, FailureIsNoticedOnceByWhoeverAsksBeforeAnyListener) {
    Recorder recorder;
    sim::Simulation sim(netty_4_1_48, &recorder);
    const sim::Connection connection = sim.connect();
    sim.peer_reset(connection);
    std::vector<Promise> promises;
    sim.on("loop", [&] {
        for (int count = 0; count < 5; ++count) {
            promises.push_back(connection.channel.write_and_flush(sim.buffer("x")));
        }
        promises[0].add_listener([](const Promise& done) { EXPECT_TRUE(done.cause()); });
    });
    sim.on("app", [&] {
        EXPECT_FALSE(promises[1].is_success());
        EXPECT_TRUE(promises[1].cause());
        EXPECT_TRUE(promises[2].is_done());
        promises[3].await();
        EXPECT_TRUE(promises[4].cause());
    });
    std::vector<Id> noticed;
    for (const Event& event : recorder.take({}).events) {
        if (event.kind == EventKind::failure_noticed) {
            noticed.push_back(event.message);
        }
    }
    EXPECT_THAT(noticed, testing::ElementsAre(2, 4, 5));
}

TEST(PortEvents, WaitAtTheVeryEndIsInTheTrace) {
    const Trace waited = scenario::record(scenario::parse("loop write 1\nwait 5s\n", "s"));
    EXPECT_EQ(end_of(waited).time_ns, 5'000'000'000);
    const Trace went_on = scenario::record(scenario::parse("wait 5s\nloop write 1\n", "s"));
    EXPECT_EQ(std::ranges::count(went_on.events, EventKind::time_passed, &Event::kind), 0);
}

TEST(PortEvents, ObjectThatCannotSayWhatItWeighsIsNotTakenForEmpty) {
    Recorder recorder;
    sim::Simulation sim(netty_4_1_48, &recorder);
    Channel& channel = sim.connect().channel;
    struct Opaque final : Message {};
    sim.on("app", [&] { channel.write(make_ref<Opaque>()); });
    const Snapshot end = end_of(recorder.take({}));
    EXPECT_FALSE(held_by(end, 1, end.channel(1)).is_all);
}

/// After 90 writes from another thread have run, and one more has been made.
PoolState task_pool_of(const Release& release) {
    const auto burst = scenario::parse("app write 1 x90\nloop run\napp write 1\n", "s", &release);
    return end_of(scenario::record(burst)).pools.at(0);
}

TEST(PortEvents, OldestPoolHasAStackAndQueuesButNoFilter) {
    const PoolState pool = task_pool_of(netty_4_0_29);
    EXPECT_EQ(std::tuple(pool.stack, pool.queue, pool.batch), std::tuple(15, 74, std::nullopt));
    EXPECT_EQ(pool.filter.judged + pool.queue_filter.judged, 0);
}

TEST(PortEvents, ClassicPoolJudgesATaskTwice) {
    const PoolState pool = task_pool_of(netty_4_1_48);
    EXPECT_EQ(std::pair(pool.queue_filter.judged, pool.queue_filter.kept), std::pair(90L, 10L));
    EXPECT_EQ(std::pair(pool.filter.judged, pool.filter.kept), std::pair(10L, 2L));
    EXPECT_EQ(std::tuple(pool.stack, pool.queue, pool.batch), std::tuple(1, 0, std::nullopt));
}

TEST(PortEvents, ModernPoolJudgesATaskAsItIsMade) {
    for (const Release* release : {&netty_4_1_118, &netty_4_2_7}) {
        const PoolState pool = task_pool_of(*release);
        EXPECT_EQ(std::pair(pool.filter.judged, pool.filter.kept), std::pair(90L, 12L));
        EXPECT_EQ(std::tuple(pool.stack, pool.queue, pool.batch),
                  std::tuple(std::nullopt, 11, std::nullopt));
    }
}

TEST(PortEvents, ModernPoolOfAnExecutorHasABatch) {
    Recorder recorder;
    sim::Simulation sim(netty_4_2_7, &recorder);
    sim.add_executor("business");
    Channel& channel = sim.connect().channel;
    sim.on("business", [&] { channel.write(sim.buffer("a")); });
    EXPECT_EQ(end_of(recorder.take({})).pools.at(0).batch, 0);
}

TEST(PortEvents, LocksWaitsSignalsAndChecksCarryTheLineOfTheirProgram) {
    using enum EventKind;
    std::map<EventKind, int> counts{{lock_wanted, 0},        {lock_taken, 0}, {lock_released, 0},
                                    {wait_began, 0},         {wait_ended, 0}, {signal_sent, 0},
                                    {writability_checked, 0}};
    for (const races::Race& race : races::all()) {
        const Trace trace = sim::replay(race.program, {}).trace;
        EXPECT_TRUE(trace.header.recorded.has(Aspect::waits));
        for (const Event& event : trace.events) {
            if (counts.contains(event.kind)) {
                ++counts[event.kind];
                EXPECT_THAT(trace.tables.sites[event.site].file, testing::HasSubstr("/races/"))
                    << race.name;
            }
        }
    }
    EXPECT_THAT(counts, testing::Each(testing::Pair(testing::_, testing::Gt(0))));
}

TEST(PortEvents, WorkerThatLostItsWakeUpIsLeftWaitingOnAWritableChannel) {
    const Trace trace = sim::explore(races::lost_wakeup).failure.value().trace;
    const Snapshot end = end_of(trace);
    const auto worker =
        std::ranges::find(trace.tables.names, "worker") - trace.tables.names.begin();
    EXPECT_EQ(end.thread(static_cast<NameId>(worker)), ThreadState{.wait = WaitCause::signal});
    EXPECT_THAT(end.lock_holders, testing::IsEmpty());
    EXPECT_TRUE(end.channel(1).writable());
}

}  // namespace
}  // namespace highwater::trace
