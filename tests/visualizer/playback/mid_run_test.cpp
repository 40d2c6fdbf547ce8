// Runs that begin in the middle, or have checkpoints and gaps.
#include <gmock/gmock.h>

#include <sstream>

#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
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

TEST(StateLine, SaysWhatTheCounterHidesWhatIsPausedAndWhoWaits) {
    playback::Cursor cursor(joined_proxy());
    cursor.seek(position_of(cursor.run(), trace::EventKind::wait_began));
    EXPECT_THAT(printing::state_line(cursor.snapshot(), 3),
                testing::HasSubstr("pending 665,144 (unwritable)  really held 2,709,168"));
    EXPECT_THAT(printing::state_line(cursor.snapshot(), 2), testing::EndsWith("auto-read off"));
    EXPECT_EQ(printing::waiting_threads(cursor.snapshot(), cursor.run().names()), "worker waits");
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
