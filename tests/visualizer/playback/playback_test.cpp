#include <gmock/gmock.h>

#include <random>

#include "support/random_scenario.hpp"
#include "visualizer/layout/plot.hpp"
#include "visualizer/playback/event_filter.hpp"
#include "visualizer/playback/player.hpp"
#include "visualizer/playback/script.hpp"
#include "visualizer/support/runs.hpp"

namespace highwater::test {
namespace {

using playback::Direction;
using playback::Landmark;
using playback::Player;
using enum trace::EventKind;

trace::EventKind kind_at(const Player& player) { return player.cursor().event()->kind; }

TEST(Seeking, EqualsPlayingUpToThatEvent) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        // The first is long enough for several checkpoints, of several sizes.
        const auto run = seed == 0 ? run_of(
                                         "sndbuf 9000\nrepeat 40\napp write 700 x30\napp "
                                         "flush\nloop run\npeer read all\nend\n")
                         : seed < 4 ? nonsense_run(seed)
                                    : run_of(random_scenario(seed));
        std::mt19937 random(seed);
        std::vector<std::size_t> stops{0, run->size(), std::min<std::size_t>(4096, run->size())};
        while (stops.size() < 30) {
            stops.push_back(random() % (run->size() + 1));
        }
        trace::Snapshot snapshot{.recorded = run->trace().header.recorded};
        std::map<std::size_t, trace::Snapshot> played{{0, snapshot}};
        for (const trace::Event& event : run->trace().events) {
            snapshot.apply(event);
            if (std::ranges::count(stops, snapshot.events_applied) > 0) {
                played[snapshot.events_applied] = snapshot;
            }
        }
        playback::Cursor cursor(run);
        for (const std::size_t stop : stops) {
            cursor.seek(stop);
            ASSERT_TRUE(cursor.snapshot() == played.at(stop))
                << "seed " << seed << ", event " << stop;
        }
    }
}

TEST(PendingHistory, AgreesWithTheSnapshotsOverAnyStretch) {
    playback::Cursor cursor(run_of(typical_scenario));
    for (std::size_t first = 0; first <= cursor.run().size(); first += 7) {
        playback::Extent wanted{.least = 1'000'000};
        for (std::size_t last = first; last <= cursor.run().size(); ++last) {
            cursor.seek(last);
            const trace::ChannelState& channel = cursor.channel(1);
            wanted = {std::min(wanted.least, channel.pending),
                      std::max(wanted.most, channel.pending),
                      wanted.unwritable || channel.unwritable_bits != 0};
            ASSERT_EQ(cursor.run().history_of(1).between(first, last), wanted)
                << first << " to " << last;
        }
    }
}

TEST(PendingHistory, HasTheFirstMarksFromTheStart) {
    const auto run = run_of("watermarks 10 20\nloop watermarks 30 40\n");
    EXPECT_EQ(run->history_of(1).marks_at(0), (playback::Marks{10, 20}));
    EXPECT_EQ(run->history_of(1).marks_at(run->size()), (playback::Marks{30, 40}));
}

TEST(Player, StepsBothWaysAndStopsAtTheEnds) {
    Player player(run_of("loop write 1\n"));
    player.step(Direction::forward);
    EXPECT_EQ(kind_at(player), step);
    player.seek(0);
    player.step(Direction::back);
    EXPECT_EQ(player.position(), 0U);
    player.seek(player.length());
    player.step(Direction::forward);
    EXPECT_EQ(player.position(), player.length());
}

TEST(Player, PlaysAtItsSpeedAndPausesAtItsStop) {
    Player player(run_of(typical_scenario));
    const std::size_t start = player.position();
    player.set_speed(8);
    player.play(start + 20);
    player.advance(1);
    EXPECT_EQ(player.position(), start + 8);
    player.advance(60);
    EXPECT_EQ(player.position(), start + 20);
    EXPECT_FALSE(player.playing());
}

TEST(Player, JumpsToLandmarks) {
    Player player(run_of(typical_scenario));
    player.jump(Landmark::writability, Direction::forward);
    EXPECT_FALSE(player.cursor().channel(1).writable());
    player.jump(Landmark::system_call, Direction::forward);
    EXPECT_EQ(player.position(), position_of(player.run(), socket_sent));
    player.jump(Landmark::step_end, Direction::back);
    EXPECT_EQ(player.position(), position_of(player.run(), step, 3) - 1);
}

TEST(Player, NeverPassesItsHorizon) {
    Player player(run_of(typical_scenario));
    player.set_horizon(20);
    player.jump(Landmark::system_call, Direction::forward);
    EXPECT_EQ(player.position(), 20U);
    player.play();
    player.advance(1000);
    EXPECT_EQ(player.position(), 20U);

    layout::Viewport view;
    view.fit(player.length(), 0, false);
    EXPECT_LE(layout::plot(player, 0, view, 500).back().pending.most,
              player.run().history_of(1).between(0, 20).most);
}

TEST(Player, FollowsAMessageFromItsWriteToItsRelease) {
    Player player(run_of(typical_scenario));
    player.follow(2);
    player.jump_to_followed(Direction::forward);
    EXPECT_EQ(player.position(), position_of(player.run(), write_called, 2));
    EXPECT_THAT(player.journey(), testing::Contains(position_of(player.run(), message_freed, 2)));
}

TEST(Comparing, FindsNoDifferenceInTheSameRun) {
    const Player player(run_of(typical_scenario), run_of(typical_scenario));
    EXPECT_THAT(player.differences(), testing::IsEmpty());
    EXPECT_EQ(player.length(), player.run().size());
}

TEST(Comparing, FindsWhereTwoReleasesFirstPart) {
    Player player(run_of("loop write 1000\n", "4.1.48"), run_of("loop write 1000\n", "4.0.29"));
    player.jump_to_difference(Direction::forward);
    EXPECT_EQ(kind_at(player), entry_created);
    EXPECT_EQ(player.cursors()[0].event()->values[2], 1096);
    EXPECT_EQ(player.cursors()[1].event()->values[2], 1000);
}

TEST(Comparing, KeepsBothRunsInTheSameStep) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        Player player(run_of(random_scenario(seed), "4.0.29"),
                      run_of(random_scenario(seed), "4.2.7"));
        for (std::size_t position = 0; position <= player.length(); ++position) {
            player.seek(position);
            ASSERT_EQ(player.cursors()[0].snapshot().step, player.cursors()[1].snapshot().step)
                << "seed " << seed;
        }
        EXPECT_EQ(player.cursors()[0].position(), player.cursors()[0].run().size());
        EXPECT_EQ(player.cursors()[1].position(), player.cursors()[1].run().size());
    }
}

TEST(EventFilter, WantsEveryWordToMatch) {
    const auto run = run_of("app write 10 x2\nloop run\n");
    EXPECT_THAT(playback::filter_events(*run, " M2  pending app", 0, run->size()),
                testing::ElementsAre(position_of(*run, pending_changed, 2)));
    EXPECT_THAT(playback::filter_events(*run, "m99999999999", 0, run->size()), testing::IsEmpty());
    EXPECT_THAT(playback::filter_events(*run, "", 3, 5), testing::ElementsAre(4, 5));
}

TEST(Viewport, ZoomsAboutItsPivot) {
    layout::Viewport view;
    view.fit(1000, 0, false);
    view.zoom(4, 0.8);
    EXPECT_EQ(view.position_at(0.8), 800U);
    EXPECT_EQ(view.position_at(1) - view.position_at(0), 250U);
    view.fit(1000, 10, true);
    EXPECT_EQ(view.position_at(0), 0U);
}

TEST(Script, ChangesASettingAndKeepsTheRest) {
    EXPECT_EQ(playback::with_setting("# Mine\n  SNDBUF\t10 # small\nloop flush", "sndbuf", "20"),
              "# Mine\nsndbuf 20  # small\nloop flush\n");
    EXPECT_EQ(playback::with_setting("# Mine\nloop watermarks 1 2\n", "watermarks", "3 4"),
              "# Mine\nwatermarks 3 4\nloop watermarks 1 2\n");
    EXPECT_EQ(playback::with_step("loop flush", "loop run"), "loop flush\nloop run\n");
}

TEST(Script, CutsAfterAStepEvenWithinARepeat) {
    const playback::ScenarioText scenario{
        "a", "loop write 1 # one\nrepeat 2\nloop write 2\nloop flush\nend\nloop close\n"};
    EXPECT_EQ(playback::cut_after(scenario, 1), "loop write 1 # one\n");
    EXPECT_EQ(playback::cut_after(scenario, 4),
              "loop write 1 # one\nloop write 2\nloop flush\nloop write 2\n");
    EXPECT_EQ(playback::cut_after(scenario, 5),
              "loop write 1 # one\nrepeat 2\nloop write 2\nloop flush\nend\n");
}

}  // namespace
}  // namespace highwater::test
