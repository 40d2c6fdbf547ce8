// Runs that begin in the middle, or have checkpoints and gaps.
#include <gmock/gmock.h>

#include <sstream>

#include "highwater/channel/pending_write_queue.hpp"
#include "highwater/sim/simulation.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/playback/chrome_trace.hpp"
#include "visualizer/playback/event_filter.hpp"
#include "visualizer/playback/player.hpp"
#include "visualizer/printing/state_line.hpp"
#include "visualizer/support/runs.hpp"

namespace highwater::test {
namespace {

playback::SharedRun joined_proxy() {
    return playback::load_trace(HIGHWATER_SOURCE_DIR "/tests/fixtures/version-2/run.hwtrace");
}

bool is_at_rest(const playback::Player& player) {
    return std::ranges::none_of(player.cursors(),
                                [](const auto& each) { return each.snapshot().in_checkpoint; });
}

TEST(MidRun, OpensAfterItsCheckpointOnTheChannelThatHoldsMost) {
    const playback::Player player(joined_proxy());
    EXPECT_EQ(player.position(), position_of(player.run(), trace::EventKind::checkpoint_ended));
    EXPECT_EQ(player.run().names().channel(player.channel()), "client");
    EXPECT_THAT(player.cursor().narration(), testing::HasSubstr("finds 3 channels"));
}

TEST(MidRun, PrefersAnEmptyConnectionToAListener) {
    using enum trace::EventKind;
    const playback::Player player(playback::share({.events = {
                                                       {.kind = checkpoint_began},
                                                       {.channel = 1, .kind = channel_listens},
                                                       {.channel = 2, .kind = channel_found},
                                                   }}));
    EXPECT_EQ(player.channel(), 2U);
    EXPECT_EQ(player.position(), 3U);
}

TEST(MidRun, StepsOverACheckpointBothWaysAndListsItOnce) {
    playback::Player player(joined_proxy());
    const playback::Positions rows = filter_events(player.run(), "", 0, player.length());
    player.seek(0);
    for (const std::size_t row : rows) {
        player.step(playback::Direction::forward);
        ASSERT_EQ(player.position(), row);
        ASSERT_TRUE(is_at_rest(player));
    }
    EXPECT_EQ(player.position(), player.length());
    for (std::size_t row = rows.size(); row > 0; --row) {
        ASSERT_EQ(player.position(), rows[row - 1]);
        player.step(playback::Direction::back);
    }
    EXPECT_EQ(player.position(), 0U);
}

TEST(MidRun, NeverStopsInsideACheckpointAloneOrBesideAnotherRun) {
    for (playback::Player player : {playback::Player(joined_proxy()),
                                    playback::Player(run_of(typical_scenario), joined_proxy())}) {
        for (std::size_t position = 0; position <= player.length(); ++position) {
            player.seek(position);
            ASSERT_TRUE(is_at_rest(player)) << position;
        }
        for (std::size_t steps = 0; steps < player.length(); ++steps) {
            player.step(playback::Direction::back);
            ASSERT_TRUE(is_at_rest(player));
        }
        EXPECT_EQ(player.position(), 0U);
        for (player.play(); player.playing(); player.advance(1)) {
            ASSERT_TRUE(is_at_rest(player));
        }
    }
}

TEST(MidRun, CheckpointHasNoLandmarksAndIsPartOfNoJourney) {
    const playback::SharedRun run = joined_proxy();
    EXPECT_THAT(run->positions_of(playback::Landmark::writability), testing::IsEmpty());
    EXPECT_THAT(run->journey_of(41), testing::IsEmpty());
    EXPECT_TRUE(run->has(trace::EventKind::holding_found));
    EXPECT_FALSE(run->has(trace::EventKind::socket_closed));
}

TEST(MidRun, RingThatHasDroppedEventsIsSavedAsATraceThatEndsTheSame) {
    const playback::SharedRun whole = run_of(typical_scenario);
    const std::size_t dropped = position_of(*whole, trace::EventKind::socket_sent);
    trace::Trace rest = whole->trace();
    rest.events.erase(rest.events.begin(),
                      rest.events.begin() + static_cast<std::ptrdiff_t>(dropped));
    const playback::Run ring(rest, "", whole->timeline().snapshot_after(dropped));

    std::stringstream file;
    write_trace(file, ring.standalone_trace());
    playback::Player saved(playback::share(trace::read_trace(file, "ring").trace));
    EXPECT_EQ(printing::state_line(saved.cursor().snapshot(), 1),
              printing::state_line(whole->timeline().snapshot_after(dropped), 1));
    EXPECT_EQ(saved.length() - saved.position(), ring.size());
    saved.seek(saved.length());
    EXPECT_EQ(printing::state_line(saved.cursor().snapshot(), 1),
              printing::state_line(whole->timeline().snapshot_after(whole->size()), 1));
}

/// Two channels, of which the recorder follows only the counters. Its second sample finds one.
playback::SharedRun sampled_twice() {
    std::istringstream file(R"({"format":"hwtrace","version":2,"recorded":["counter"]}
        {"kind":"checkpoint_began","whole":true}
        {"kind":"channel_found","channel":1,"task_overhead":32}
        {"kind":"pending_changed","channel":1,"new":500,"old":500}
        {"kind":"unwritable_changed","channel":1,"new":0,"old":0}
        {"kind":"channel_found","channel":2}
        {"kind":"pending_changed","channel":2,"new":70,"old":70}
        {"kind":"checkpoint_ended"}
        {"kind":"pending_changed","channel":1,"new":900000,"old":500}
        {"kind":"checkpoint_began","whole":true}
        {"kind":"channel_found","channel":1}
        {"kind":"pending_changed","channel":1,"new":8,"old":8}
        {"kind":"checkpoint_ended"})");
    return playback::share(trace::read_trace(file, "sampled").trace);
}

TEST(MidRun, PlotKnowsAsMuchAsTheStageAndNoMore) {
    for (const playback::SharedRun& run : {joined_proxy(), sampled_twice()}) {
        playback::Cursor cursor(run);
        for (std::size_t position = 0; position <= run->size(); ++position) {
            cursor.seek(position);
            for (const trace::Id id : run->channels()) {
                const playback::Extent plotted = run->history_of(id).between(position, position);
                const trace::Aspects known = cursor.channel(id).known;
                ASSERT_EQ(plotted.has_count(), known.has(trace::Aspect::counter)) << position;
                ASSERT_NE(plotted.lacks_writability, known.has(trace::Aspect::writability))
                    << position;
            }
        }
    }
}

TEST(MidRun, NarrationNamesNoPayerThatWasNotRecorded) {
    playback::Cursor cursor(sampled_twice());
    cursor.seek(8);
    EXPECT_EQ(cursor.narration(), "Pending rises from 500 to 900,000.");
}

TEST(MidRun, ChromeExportMarksACounterThatHasGoneStale) {
    std::ostringstream exported;
    write_chrome_trace(exported, *sampled_twice());
    EXPECT_THAT(exported.str(), testing::HasSubstr(R"("channel 2","args":{"unknown":1})"));
    EXPECT_THAT(exported.str(), Not(testing::HasSubstr(R"("channel 1","args":{"unknown")")));

    write_chrome_trace(exported, *joined_proxy());
    EXPECT_THAT(exported.str(), testing::ContainsRegex(
                                    R"(channel 3","args":."unknown":1.*3","args":."unknown":0)"));
}

TEST(Narration, TellsAHandlersChargeFromATasks) {
    trace::Recorder recorder;
    sim::Simulation sim(netty_4_1_48, &recorder);
    Channel& channel = sim.connect().channel;
    PendingWriteQueue queue(channel.pipeline().tail());
    sim.on("loop", [&] { queue.add(sim.buffer("abc"), channel.new_promise()); });
    sim.on("app", [&] { channel.write(sim.buffer("abc")); });
    sim.run_task();
    sim.on("loop", [&] { queue.remove(); });

    playback::Cursor cursor(playback::share(recorder.take({})));
    for (const auto& [nth, told] : {std::pair(1, "A write that waits in a handler now costs 67"),
                                    {2, "The WriteTask of m1 now costs 3 + 32"},
                                    {3, "The WriteTask of m1 gives back 35"},
                                    {5, "A write that waited in a handler gives back 67"}}) {
        cursor.seek(position_of(cursor.run(), trace::EventKind::pending_changed, nth));
        EXPECT_THAT(cursor.narration(), testing::StartsWith(told));
    }
}

TEST(Narration, TellsTheRefundOfAHandlerThatHasLeftFromATasks) {
    trace::Recorder recorder;
    sim::Simulation sim(netty_4_1_48, &recorder);
    ChannelPipeline& pipeline = sim.connect().channel.pipeline();
    std::optional<PendingWriteQueue> queue;
    sim.on("loop", [&] {
        ChannelHandlerContext& gate = pipeline.add_last("gate", std::make_shared<ChannelHandler>());
        queue.emplace(gate).add(sim.buffer("abc"), gate.new_promise());
        pipeline.remove("gate");
        queue->remove();
    });

    playback::Cursor cursor(playback::share(recorder.take({})));
    cursor.seek(position_of(cursor.run(), trace::EventKind::pending_changed, 2));
    EXPECT_THAT(cursor.narration(),
                testing::StartsWith("A write that waited in a handler gives back 67"));
}

TEST(StateLine, SaysWhatTheCounterHidesWhatIsPausedAndWhoWaits) {
    playback::Cursor cursor(joined_proxy());
    cursor.seek(position_of(cursor.run(), trace::EventKind::wait_began));
    EXPECT_THAT(printing::state_line(cursor.snapshot(), 3),
                testing::HasSubstr("pending 665,144 (unwritable)  really held 2,709,168"));
    EXPECT_THAT(printing::state_line(cursor.snapshot(), 2), testing::HasSubstr("auto-read off"));
    EXPECT_EQ(printing::waiting_threads(cursor.snapshot(), cursor.run().names()),
              "worker waits for a signal");
}

TEST(StateLine, CallsTheUnknownUnknown) {
    playback::Cursor cursor(joined_proxy());
    cursor.seek(position_of(cursor.run(), trace::EventKind::gap, 2));
    EXPECT_EQ(printing::state_line(cursor.snapshot(), 3),
              "list unknown  pending unknown (writability unknown)  sent unknown  tasks unknown");
    cursor.seek(cursor.position() + 1);
    EXPECT_THAT(cursor.narration(), testing::EndsWith("Pending rises from 691,712 to 700,000."));
}

}  // namespace
}  // namespace highwater::test
