#include <gmock/gmock.h>

#include <limits>

#include "visualizer/layout/plot.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"
#include "visualizer/text/timeline_words.hpp"

namespace highwater::test {
namespace {

using layout::AxisUnit;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::int64_t one_second = 1'000'000'000;

/// A run with a step at each of these times, whose pending bytes are the step's number.
playback::SharedRun run_at(const std::vector<std::int64_t>& times,
                           trace::TimeKind kind = trace::TimeKind::simulated) {
    trace::Trace trace{.header = {.title = "timed", .time = kind}};
    trace.events.push_back({.channel = 1, .kind = trace::EventKind::channel_opened});
    std::int64_t pending = 0;
    for (const std::int64_t time : times) {
        trace.events.push_back({.time_ns = time,
                                .values = {pending + 1, pending},
                                .channel = 1,
                                .kind = trace::EventKind::pending_changed});
        ++pending;
    }
    return playback::share(std::move(trace));
}

std::vector<layout::Band> bands_of(const playback::Player& player, AxisUnit unit) {
    layout::Viewport view;
    view.fit(layout::Axis(player, unit).length(), 0, false);
    return layout::plot(player, 0, view, 500, unit);
}

/// Found with 700 pending; then its writability is told, events are lost, and pending is told.
playback::SharedRun run_with_gap(trace::Id channel_of_gap) {
    using enum trace::EventKind;
    trace::Trace trace;
    const auto add = [&](trace::EventKind kind, std::int64_t value = 0, trace::Id channel = 1) {
        trace.events.push_back({.values = {value}, .channel = channel, .kind = kind});
    };
    add(channel_found);
    add(pending_changed, 700);
    add(unwritable_changed, 1);
    add(marks_set);
    add(gap, -1, channel_of_gap);
    add(flush_called, 0, 2);
    add(pending_changed, 900);
    add(flush_called);
    add(gap, -1, channel_of_gap);
    add(flush_called, 0, 2);
    return playback::share(std::move(trace));
}

class Timeline : public testing::Test {
protected:
    void show(playback::SharedRun run) {
        sitting_.switch_to(Tab::trace);
        sitting_.player() = playback::Player(std::move(run));
        sitting_.settle();
    }
    /// In the plot, above a tick's label.
    [[nodiscard]] layout::Point above(std::string_view label, float aside = 0) const {
        return sitting_.place_of(label) + layout::Point{aside, -24};
    }

    Sitting sitting_{{1280, 720}};
};

TEST_F(Timeline, SwitchesToTimeAndScrubsByIt) {
    show(run_at({0, one_second, one_second, one_second, 10 * one_second}));
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("0 s virtual time"), Not(HasSubstr(" 8 s "))));
    sitting_.click("by time");
    sitting_.click(above("8 s"));
    EXPECT_EQ(sitting_.player().position(), 5U);
    EXPECT_THAT(sitting_.text(), HasSubstr("1 s virtual time"));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());

    sitting_.hover(above("8 s") - layout::Point{(above("8 s").x - above("6 s").x) * 3.5F, 0});
    EXPECT_THAT(sitting_.floating_text(),
                AllOf(HasSubstr("At 1 s of virtual time, after event 5"),
                      HasSubstr("Over the 3 events here, pending is between 1 and 4 bytes")));
    sitting_.press("T");
    EXPECT_THAT(sitting_.text(), Not(HasSubstr(" 8 s ")));
}

TEST_F(Timeline, TellsTicksApartHoweverFarItIsZoomed) {
    show(run_at({125 * one_second, 200 * one_second}, trace::TimeKind::real));
    sitting_.press("T");
    sitting_.press("Right");
    for (int times = 0; times < 8; ++times) {
        sitting_.press("z");
    }
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("2 min 5 s real time"), HasSubstr("2 min 5.2 s")));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
}

TEST_F(Timeline, OffersNoSwitchIfNoTimePasses) {
    show(run_of(typical_scenario));
    sitting_.press("T");
    EXPECT_THAT(sitting_.text(), AllOf(Not(HasSubstr("by time")), Not(HasSubstr("virtual time"))));
}

TEST_F(Timeline, KeepsSecretHowLongTheHiddenFutureLasts) {
    const auto text_with_future = [&](std::int64_t end) {
        show(run_at({2 * one_second, end}));
        sitting_.player().set_horizon(2);
        sitting_.click("by time");
        sitting_.click(sitting_.place_of("hidden until you answer"));
        EXPECT_EQ(sitting_.player().position(), 2U);
        return std::pair(sitting_.text(), sitting_.place_of("hidden until you answer").x);
    };
    EXPECT_EQ(text_with_future(2 * one_second), text_with_future(900 * one_second));
}

TEST_F(Timeline, BearsTimesThatGoBackOrAreHuge) {
    constexpr std::int64_t latest = std::numeric_limits<std::int64_t>::max();
    show(run_at({9, 5, -3, latest, 0}, trace::TimeKind::unstated));
    EXPECT_EQ(sitting_.player().run().clock().at(4), 9);
    sitting_.press("T");
    sitting_.press("End");
    for (int times = 0; times < 70; ++times) {
        sitting_.frame(0.01, "z");
    }
    sitting_.hover("recorded time");
    EXPECT_THAT(sitting_.floating_text(),
                AllOf(HasSubstr("does not say whether"), HasSubstr("go back at 3 events")));
}

TEST_F(Timeline, GivesTwoRunsOneAxisOfTimeOnlyIfTheirClocksAgree) {
    auto& compare = sitting_.app().tabs().open<screens::CompareScreen>();
    compare.compare_runs(run_at({one_second}), run_at({one_second}));
    sitting_.settle();
    sitting_.press("T");
    EXPECT_THAT(sitting_.text(), HasSubstr("400 ms"));

    compare.compare_runs(run_at({one_second}), run_at({3 * one_second}, trace::TimeKind::real));
    sitting_.settle();
    sitting_.press("End");
    EXPECT_THAT(sitting_.text(),
                AllOf(HasSubstr("two clocks 1 s virtual 3 s real"), Not(HasSubstr("400 ms"))));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
}

TEST_F(Timeline, DrawsMarksForTwoRunsOnlyIfTheyShareThem) {
    const auto text_beside = [&](const std::string& marks) {
        sitting_.app().tabs().open<screens::CompareScreen>().compare_runs(
            run_of("watermarks 500 900\nloop write 1000\n"), run_of(marks + "\nloop write 1000\n"));
        sitting_.settle();
        return sitting_.text();
    };
    EXPECT_THAT(text_beside("watermarks 500 900"), HasSubstr(" high low "));
    EXPECT_THAT(text_beside("watermarks 100 200"), Not(HasSubstr(" high low ")));
}

TEST_F(Timeline, NamesWhatIsUnknownAndMarksGaps) {
    show(run_with_gap(0));
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("pending not known"), HasSubstr(" gap "),
                                       HasSubstr("writability not known")));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
    sitting_.hover("pending not known");
    EXPECT_THAT(sitting_.floating_text(), HasSubstr("Pending is not known"));
}

TEST(Plot, KnowsJustWhatTheSnapshotKnows) {
    for (const trace::Id channel_of_gap : {0U, 1U}) {
        playback::Cursor cursor(run_with_gap(channel_of_gap));
        const playback::PendingHistory& history = cursor.run().history_of(1);
        for (std::size_t position = 0; position <= cursor.run().size(); ++position) {
            SCOPED_TRACE(position);
            cursor.seek(position);
            const trace::Aspects known = cursor.channel(1).known;
            const playback::Extent extent = history.between(position, position);
            EXPECT_EQ(extent.has_count(), known.has(trace::Aspect::counter));
            EXPECT_EQ(extent.lacks_writability, !known.has(trace::Aspect::writability));
            EXPECT_EQ(history.marks_at(position).has_value(), known.has(trace::Aspect::marks));
        }
        EXPECT_EQ(history.between(0, cursor.run().size()),
                  (playback::Extent{700, 900, true, true}));
    }
}

TEST(Plot, ShowsTheWholeOfABurstAtEitherEnd) {
    const playback::Player player(run_at({0, 0, 0, one_second, one_second, one_second}));
    std::vector<std::pair<std::int64_t, std::int64_t>> extents;
    for (const layout::Band& band : bands_of(player, AxisUnit::time)) {
        extents.emplace_back(band.pending.least, band.pending.most);
    }
    using testing::Pair;
    EXPECT_THAT(extents,
                testing::ElementsAre(Pair(0, 0), Pair(0, 3), Pair(3, 3), Pair(3, 6), Pair(6, 6)));
}

TEST(Plot, StopsAtTheHorizonWithinABurst) {
    playback::Player player(run_at({one_second, one_second, one_second}));
    player.set_horizon(3);
    EXPECT_EQ(bands_of(player, AxisUnit::time).back().pending.most, 2);
}

TEST(ClockReading, HasAsManyDigitsAsItsPrecisionCallsFor) {
    EXPECT_EQ(text::clock_reading(0), "0 s");
    EXPECT_EQ(text::clock_reading(1'250), "1.25 µs");
    EXPECT_EQ(text::clock_reading(100'000'000), "100 ms");
    EXPECT_EQ(text::clock_reading(12'345'678'901, 1'000'000), "12.345 s");
    EXPECT_EQ(text::clock_reading(3'660'500'000'000), "1 h 1 min 0.5 s");
}

}  // namespace
}  // namespace highwater::test
