#include <gmock/gmock.h>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/layout/differences.hpp"
#include "visualizer/layout/stage.hpp"
#include "visualizer/playback/difference.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

screens::CompareScreen& compare_in(Sitting& sitting) {
    return sitting.app().tabs().open<screens::CompareScreen>();
}

/// The run again, with each of its events changed into any number of others.
playback::SharedRun rewritten(
    const playback::SharedRun& run,
    const std::function<std::vector<trace::Event>(const trace::Event&)>& rewrite) {
    trace::Trace trace = run->trace();
    trace.events.clear();
    for (const trace::Event& event : run->trace().events) {
        std::ranges::copy(rewrite(event), std::back_inserter(trace.events));
    }
    return playback::share(std::move(trace));
}

TEST(Compare, SaysWhichReleaseDoesWhat) {
    for (const layout::Point pixels : {layout::Point{1280, 720}, layout::Point{1600, 900}}) {
        Sitting sitting(pixels);
        compare_in(sitting).compare_releases({"one.scenario", "loop write 1000\n"}, "4.1.48",
                                             "4.0.29");
        sitting.settle();
        EXPECT_THAT(sitting.text(),
                    AllOf(HasSubstr("Difference 1 of "),
                          HasSubstr("Netty 4.1.48 gives m1 an entry that counts as 1,096 bytes, "
                                    "but Netty 4.0.29 gives m1 an entry that counts as 1,000")));
        sitting.press("d");
        EXPECT_THAT(sitting.text(),
                    AllOf(HasSubstr("Difference 2 of "),
                          HasSubstr("In Netty 4.1.48, pending is 1,096; in Netty 4.0.29, pending "
                                    "is 1,000.")));
        EXPECT_THAT(sitting.flaws(), IsEmpty());
    }
}

TEST(Compare, SetsMyRunAgainstTheSolutions) {
    const auto solution = run_of("loop write 10\nloop write 20\n");
    const auto mine = rewritten(solution, [](const trace::Event& event) {
        const bool forgets = event.kind == trace::EventKind::tail_entry_set && event.message == 2;
        return forgets ? std::vector<trace::Event>{} : std::vector{event};
    });
    Sitting sitting({1280, 720});
    compare_in(sitting).review({mine, solution});
    sitting.settle();
    sitting.press("d");
    EXPECT_THAT(sitting.text(),
                HasSubstr("Difference 1 of 1: the solution's run sets tail_entry to m2, and at "
                          "this point your run does not. In your run, tail_entry is m1; in the "
                          "solution's run, tail_entry is m2."));
    const playback::Player& player = sitting.player();
    for (const std::size_t side : {0U, 1U}) {
        EXPECT_THAT(layout::things_that_differ(playback::difference_at(player), player, side),
                    testing::ElementsAre(layout::Thing{text::Part::list, "pointer", 2}));
    }
}

TEST(Compare, NamesLikeRunsByTheirOrder) {
    Sitting sitting;
    compare_in(sitting).compare_runs(run_of(typical_scenario), run_of(typical_scenario));
    sitting.settle();
    EXPECT_THAT(sitting.text(), HasSubstr("Both runs do the same from start to end."));

    compare_in(sitting).compare_runs(run_of("watermarks 1 2\nloop flush\n"),
                                     run_of("watermarks 1 3\nloop flush\n"));
    sitting.settle();
    EXPECT_THAT(sitting.text(),
                HasSubstr("In the first run, the high mark is 2; in the second run, "
                          "the high mark is 3."));
}

TEST(Difference, BookkeepingIsNone) {
    const auto run = run_of(typical_scenario);
    const auto wordy = rewritten(run, [](const trace::Event& event) {
        std::vector events{event};
        if (event.kind == trace::EventKind::pool_taken) {
            events.insert(events.end(), 30, {.kind = trace::EventKind::pool_filtered});
        }
        return events;
    });
    const playback::Player player(run, wordy);
    EXPECT_THAT(player.differences(), IsEmpty());
    EXPECT_EQ(player.length(), wordy->size());
}

TEST(Difference, WhatOneRunDoesNotKnowIsNone) {
    const auto run = run_of("app write 10\nloop write 20\n");
    const auto blind = rewritten(run, [&](const trace::Event& event) {
        return &event == &run->trace().events.back()
                   ? std::vector{event, trace::Event{.kind = trace::EventKind::gap}}
                   : std::vector{event};
    });
    playback::Player player(run, blind);
    player.seek(player.length());
    EXPECT_THAT(playback::difference_at(player).states, IsEmpty());
}

TEST(Difference, EachIsExplainedInWordsThatTellTheRunsApart) {
    for (const char* release : {"4.0.29", "4.2.7"}) {
        playback::Player player(run_of(typical_scenario, "4.1.48"),
                                run_of(typical_scenario, release));
        ASSERT_THAT(player.differences(), Not(IsEmpty()));
        for (const std::size_t position : player.differences()) {
            player.seek(position);
            const playback::Difference difference = playback::difference_at(player);
            ASSERT_TRUE(difference.is_under_way()) << position;
            const std::string words = playback::explain(difference, player, {"A", "B"}, 3);
            EXPECT_THAT(words, Not(HasSubstr("has the event")));
            if (const std::size_t but = words.find(", but B "); but != std::string::npos) {
                const std::size_t start = words.find(": A ") + 4;
                EXPECT_THAT(words, Not(HasSubstr("B " + words.substr(start, but - start) + ".")));
            }
        }
    }
}

/// In the room that a stage has in a window of 1280x720, under a failed test's message.
void expect_each_difference_marked(playback::Player player) {
    constexpr layout::Rect room{0, 0, 628, 332};
    const layout::Palette& palette = layout::palette_of(layout::Theme::dark);
    const Sitting sitting;
    const auto all = player.differences();
    ASSERT_THAT(all, Not(IsEmpty()));
    for (std::size_t index = 0; index < all.size(); index += all.size() / 40 + 1) {
        player.seek(all[index]);
        const playback::Difference difference = playback::difference_at(player);
        const std::string words = playback::explain(difference, player, {"A", "B"}, 3);
        SCOPED_TRACE(words);
        EXPECT_THAT(words, Not(HasSubstr("has the event")));
        const text::Parts parts = layout::parts_that_show(difference, player, {room.w, room.h});
        EXPECT_LE(layout::least_height_of(parts, player.run(), room.w), room.h);
        if (std::ranges::any_of(difference.events,
                                [](const trace::Event* event) {
                                    return event != nullptr &&
                                           event->kind == trace::EventKind::step;
                                }) &&
            difference.states.empty()) {
            continue;  // A step's caption is all that differs, and no stage draws that.
        }
        for (const std::size_t side : {0U, 1U}) {
            layout::Scene scene = layout::lay_out_stage({.cursor = player.cursors()[side],
                                                         .channel = player.channel(),
                                                         .palette = palette,
                                                         .ruler = sitting.gui().fonts(),
                                                         .parts = parts},
                                                        room);
            const std::size_t unmarked = scene.shapes.size();
            layout::add_rings(scene, layout::things_that_differ(difference, player, side), palette);
            EXPECT_GT(scene.shapes.size(), unmarked);
        }
    }
}

TEST(Rings, MarkEachDifferenceBetweenTwoReleasesOnBothStages) {
    for (const char* release : {"4.0.29", "4.2.7"}) {
        expect_each_difference_marked(playback::Player(run_of(typical_scenario, "4.1.48"),
                                                       run_of(typical_scenario, release)));
    }
}

TEST(Rings, MarkEachDifferenceBetweenALessonsTwoRunsOnBothStages) {
    for (const course::Lesson& lesson : course::all_lessons()) {
        for (const course::Page& page : lesson.chapter.pages) {
            if (!page.stage.beside.empty()) {
                SCOPED_TRACE(lesson.name + "/" + page.stage.run);
                expect_each_difference_marked(playback::Player(
                    playback::share(course::record_run(lesson, page.stage.run)),
                    playback::share(course::record_run(lesson, page.stage.beside))));
            }
        }
    }
}

TEST(Compare, KeepsThePartsThatTheReaderChose) {
    Sitting sitting({1280, 720});
    sitting.switch_to(Tab::compare);
    sitting.settle();
    sitting.click("Show everything");
    sitting.press("d");
    EXPECT_THAT(sitting.text(), AllOf(HasSubstr("Difference 2 of "), HasSubstr("PIPELINE")));
}

TEST(Rings, GoAroundAThingsBoxesAndNotItsArrows) {
    using layout::Figure;
    layout::Scene scene{
        .shapes = {{.identity = {"entry", 1, Figure::box}, .rect = {0, 0, 10, 10}},
                   {.identity = {"entry", 2, Figure::box}, .rect = {50, 0, 10, 10}},
                   {.identity = {"entry", 2, Figure::arrow}, .rect = {0, 0, 99, 99}}},
        .regions = {{text::Part::list, {0, 0, 99, 99}}}};
    layout::add_rings(scene, {{text::Part::list, "entry", 2}, {text::Part::threads, "task", 2}},
                      layout::palette_of(layout::Theme::dark));
    ASSERT_EQ(scene.shapes.size(), 4U);
    EXPECT_EQ(scene.shapes.back().rect, (layout::Rect{46, -2, 18, 14}));

    layout::add_rings(scene, {{text::Part::list, "entry", 3}},
                      layout::palette_of(layout::Theme::dark));
    EXPECT_EQ(scene.shapes.back().identity.figure, Figure::dashed_box);
    EXPECT_EQ(scene.shapes.back().rect, (layout::Rect{1, 1, 97, 97}));
}

}  // namespace
}  // namespace highwater::test
