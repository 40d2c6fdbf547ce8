#include "visualizer/layout/stage.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "highwater/trace/list_survey.hpp"
#include "support/random_scenario.hpp"
#include "visualizer/layout/scenes.hpp"
#include "visualizer/support/reading.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"
#include "visualizer/text/numbers.hpp"

namespace highwater::test {
namespace {

using layout::Rect;
using layout::Shape;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using trace::Standing;
using enum trace::EventKind;

constexpr Rect smallest{0, 0, layout::smallest_stage.x, layout::smallest_stage.y};
constexpr Rect roomy{0, 0, 1000, 700};

class Stage : public testing::Test {
protected:
    Stage() { gui_.set_scale(1); }

    layout::Scene scene_of(const playback::Cursor& cursor, Rect area = roomy,
                           trace::Id followed = 0) {
        return layout::lay_out_stage({cursor, 1, followed, layout::palette_of({}), gui_.fonts()},
                                     area);
    }

    std::vector<std::string> flaws(const playback::Cursor& cursor, Rect area) {
        std::vector<widgets::DrawnText> texts;
        gui_.frame({.pixels = {area.w, area.h}, .log = &texts}, {},
                   [&](widgets::Ui& ui) { ui.draw(scene_of(cursor, area).shapes); });
        return flaws_in(texts, area);
    }

    static Shape card_of(const std::vector<Shape>& shapes, std::int64_t entry) {
        const auto found =
            std::ranges::find(shapes, layout::Identity{"entry", entry}, &Shape::identity);
        return found != shapes.end() ? *found : Shape{};
    }

    /// Three writes, and then what a learner's code might do to them.
    static playback::Cursor after_mistake(trace::EventKind kind, trace::Id subject,
                                          std::int64_t value) {
        trace::Trace trace = run_of("loop write 10 x3\n")->trace();
        trace.events.push_back({.values = {value}, .subject = subject, .channel = 1, .kind = kind});
        return at(playback::share(trace), trace.events.size());
    }

    /// Each run's stage, on the scale that they share.
    std::vector<layout::Scene> scenes_of(const playback::Player& player) {
        std::vector<layout::Scene> scenes;
        for (const playback::Cursor& cursor : player.cursors()) {
            scenes.push_back(
                layout::lay_out_stage({cursor, 1, 0, layout::palette_of({}), gui_.fonts(),
                                       layout::yardstick_for(player.cursors(), 1)},
                                      roomy));
        }
        return scenes;
    }

    static float level_of(const layout::Scene& scene) {
        const float floor = box_of(scene, "tank").bottom() - 2;
        float top = floor;
        for (const Shape& shape : scene.shapes) {
            top = shape.identity.thing == "layer" && shape.identity.figure == layout::Figure::box
                      ? std::min(top, shape.rect.y)
                      : top;
        }
        return floor - top;
    }

    void expect_gauges_on_one_scale(playback::Player player) {
        for (std::size_t position = 0; position <= player.length();
             position += player.length() / 40 + 1) {
            player.seek(position);
            const std::vector<layout::Scene> scenes = scenes_of(player);
            const auto pending = [&](std::size_t run) {
                return player.cursors()[run].channel(1).pending;
            };
            const std::size_t more = pending(0) >= pending(1) ? 0 : 1;
            const float in_proportion =
                level_of(scenes[more]) * layout::fraction(pending(1 - more), pending(more));
            // A few bytes are drawn three points high.
            ASSERT_NEAR(level_of(scenes[1 - more]), in_proportion, 3.01) << "event " << position;
        }
    }

    void expect_places_kept_and_count_true(const playback::SharedRun& run) {
        playback::Cursor cursor(run);
        std::map<std::int64_t, Rect> places;
        std::set<trace::Id> queued;
        for (std::size_t position = 1; position <= run->size(); ++position) {
            cursor.seek(position);
            const trace::Event& event = *cursor.event();
            const bool is_the_loops = event.values[0] == cursor.channel(1).loop;
            if (event.kind == task_queued && is_the_loops) {
                queued.insert(event.subject);
            } else if (event.kind == task_started) {
                queued.erase(event.subject);
            }
            if (position > 400 && position % 97 != 0) {
                continue;
            }
            const layout::Scene scene = scene_of(cursor, smallest);
            ASSERT_THAT(labels_of(scene, "queue"),
                        ElementsAre("task queue: " + text::grouped(queued.size())))
                << "event " << position;
            for (const Shape& shape : scene.shapes) {
                if (shape.identity == layout::Identity{"thread", shape.identity.id}) {
                    ASSERT_EQ(places.try_emplace(shape.identity.id, shape.rect).first->second,
                              shape.rect)
                        << "event " << position;
                }
            }
        }
    }

private:
    widgets::Gui gui_;
};

TEST_F(Stage, NothingOverlapsOrIsCutAtAnyEvent) {
    for (unsigned seed = 0; seed < 5; ++seed) {
        playback::Cursor cursor(
            run_of(seed == 0 ? std::string(typical_scenario) : random_scenario(seed)));
        for (std::size_t position = 0; position <= std::min<std::size_t>(cursor.run().size(), 250);
             ++position) {
            cursor.seek(position);
            ASSERT_THAT(flaws(cursor, position % 3 == 0 ? roomy : smallest), IsEmpty())
                << "seed " << seed << ", event " << position;
        }
    }
}

TEST_F(Stage, TenThousandEntriesFoldAndTheFollowedOneStaysInSight) {
    const auto run = run_of(
        "sndbuf 50\nloop write 100 x6000\nloop flush\nloop write 100 x4000\napp write 100 x500\n");
    const playback::Cursor cursor = at(run, run->size());
    EXPECT_THAT(flaws(cursor, smallest), IsEmpty());
    EXPECT_THAT(flaws(cursor, roomy), IsEmpty());

    const layout::Scene scene = scene_of(cursor, roomy, 4321);
    EXPECT_LT(scene.shapes.size(), 300U);
    EXPECT_THAT(labels_of(scene, "entry"),
                testing::IsSupersetOf({"m1", "m4321", "m6001", "m10000"}));
    EXPECT_THAT(labels_of(scene, "flushed"), ElementsAre(testing::StartsWith("flushed: 6,000")));
    EXPECT_THAT(labels_of(scene, "unflushed"),
                ElementsAre(testing::StartsWith("unflushed: 4,000")));
}

TEST_F(Stage, AnEntryNeverGoesBackToAnEarlierStanding) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        playback::Cursor cursor(run_of(random_scenario(seed)));
        std::map<trace::Id, Standing> latest;
        for (std::size_t position = 0; position <= cursor.run().size(); ++position) {
            cursor.seek(position);
            const trace::ChannelState& channel = cursor.channel(1);
            const trace::ListSurvey list(channel);
            ASSERT_FALSE(list.closes_cycle || list.dangles)
                << "seed " << seed << ", event " << position;
            ASSERT_EQ(list.pending.flushed + list.pending.unflushed + list.pending.unlinked +
                          list.pending.tasks,
                      channel.pending);
            for (std::size_t index = 0; index < channel.entries.size(); ++index) {
                const auto [known, is_new] =
                    latest.try_emplace(channel.entries[index].id, Standing::unlinked);
                ASSERT_FALSE(known->second == Standing::flushed &&
                             list.standings[index] == Standing::unflushed)
                    << "seed " << seed << ", event " << position;
                known->second = list.standings[index];
            }
        }
    }
}

TEST_F(Stage, AnEntryIsUnlinkedUntilAPointerLeadsToIt) {
    const auto run = run_of("loop write 10 x2\n");
    EXPECT_THAT(
        trace::ListSurvey(at(run, position_of(*run, entry_created, 2)).channel(1)).standings,
        ElementsAre(Standing::unflushed, Standing::unlinked));
}

TEST_F(Stage, ACycleIsDrawnAsOne) {
    EXPECT_THAT(labels_of(scene_of(after_mistake(entry_next_set, 3, 1)), "cycle"),
                ElementsAre("cycle: m3 leads back to m1"));
    EXPECT_THAT(labels_of(scene_of(after_mistake(entry_next_set, 2, 2)), "cycle"),
                ElementsAre("cycle: m2 leads back to m2"));
}

TEST_F(Stage, ADanglingTailIsDrawnAsOne) {
    const layout::Scene scene = scene_of(after_mistake(entry_recycled, 3, 0));
    EXPECT_THAT(labels_of(scene, "pointer"), Contains("dangling"));
    EXPECT_THAT(labels_of(scene, "link"), ElementsAre("freed"));
}

TEST_F(Stage, AnyTraceGivesABoundedPicture) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        playback::Cursor cursor(nonsense_run(seed));
        for (std::size_t position = 0; position <= cursor.run().size(); ++position) {
            cursor.seek(position);
            for (const Shape& shape : scene_of(cursor, smallest, 3).shapes) {
                ASSERT_TRUE(smallest.inset(-20, -20).contains(shape.rect.corner()))
                    << shape.identity.thing << ", seed " << seed << ", event " << position;
            }
        }
    }
}

TEST_F(Stage, AnEntrySlidesInAndRewindingSlidesItOutAgain) {
    const auto run = run_of("loop write 10\n");
    const std::size_t made = position_of(*run, entry_created);
    const auto without = scene_of(at(run, made - 1)).shapes;
    const auto with = scene_of(at(run, made)).shapes;

    const Shape arriving = card_of(layout::blend(without, with, 0.5F, false), 1);
    EXPECT_GT(arriving.rect.x, card_of(with, 1).rect.x);
    EXPECT_FLOAT_EQ(arriving.fill.alpha, 0.5F);
    EXPECT_EQ(card_of(layout::blend(with, without, 0.5F, true), 1).rect, arriving.rect);
    EXPECT_EQ(layout::blend(with, without, 1, true).size(), without.size());
}

TEST_F(Stage, ThreadsKeepTheirPlacesAndTheQueuesCountIsTrueInEveryLesson) {
    std::set<std::string> seen;
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        const std::string& run = lesson.chapter.pages[index].stage.run;
        if (seen.insert(run).second) {
            expect_places_kept_and_count_true(playback::share(course::record_run(lesson, run)));
        }
    });
}

TEST_F(Stage, ManyThreadsKeepTheirPlaces) {
    const auto run = run_of(
        "app write 1\napp2 write 1\napp3 write 1\napp4 write 1\napp5 write 1\napp3 flush\nloop "
        "run\n");
    expect_places_kept_and_count_true(run);
    EXPECT_THAT(labels_of(scene_of(at(run, run->size())), "more threads"), ElementsAre("+2"));
    EXPECT_THAT(flaws(at(run, position_of(*run, task_queued, 5)), smallest), IsEmpty());
}

TEST_F(Stage, TheGaugesOfEveryLessonsComparisonShareOneScale) {
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        const course::Stage& stage = lesson.chapter.pages[index].stage;
        if (!stage.beside.empty() && stage.from != stage.to) {
            expect_gauges_on_one_scale({playback::share(course::record_run(lesson, stage.run)),
                                        playback::share(course::record_run(lesson, stage.beside))});
        }
    });
}

TEST_F(Stage, SendBuffersOffersAndMarksShareOneScaleToo) {
    playback::Player player(
        run_of("sndbuf 1000\nwatermarks 100 200\nloop write 100\nloop flush\n"),
        run_of("sndbuf 4000\nwatermarks 200 800\nloop write 400\nloop flush\n"));
    player.seek(player.length());
    const std::vector<layout::Scene> scenes = scenes_of(player);
    EXPECT_NEAR(box_of(scenes[0], "segment").w * 4, box_of(scenes[1], "segment").w, 6);
    EXPECT_NEAR(box_of(scenes[0], "slices").w * 4, box_of(scenes[1], "slices").w, 0.1);
    EXPECT_EQ(box_of(scenes[0], "high").y, box_of(scenes[1], "low").y);
}

TEST(Comparison, TheWindowDrawsBothGaugesToOneScale) {
    Sitting sitting;
    sitting.app().tabs().open<screens::CompareScreen>().compare_runs(
        run_of("watermarks 1000 2000\nloop write 100000\n"),
        run_of("watermarks 1000 2000\nloop write 10\n"));
    sitting.settle();
    sitting.press("End");
    const float beside_the_large = sitting.place_of("high").y;
    sitting.app().tabs().open<screens::CompareScreen>().compare_runs(
        sitting.player().cursors()[1].shared_run(), sitting.player().cursors()[0].shared_run());
    sitting.settle();
    sitting.press("End");
    EXPECT_EQ(sitting.place_of("high").y, beside_the_large);
}

TEST(Comparison, TheTimelinesHintGivesEachRunsCount) {
    Sitting sitting;
    sitting.app().tabs().open<screens::CompareScreen>().compare_runs(
        run_of("loop write 1000\nwait 1\n"), run_of("loop write 10\nwait 1\n"));
    sitting.settle();
    sitting.hover({1438, 850});
    EXPECT_THAT(sitting.floating_text(),
                testing::HasSubstr("1,096 bytes in the first run and 106 bytes in the second"));
}

TEST(Scale, FollowsTheDisplayAsFarAsTheWindowAllows) {
    EXPECT_EQ(layout::choose_scale({1600, 900}, 1, 1), 1);
    EXPECT_EQ(layout::choose_scale({3200, 1800}, 2, 1), 2);
    EXPECT_EQ(layout::choose_scale({3840, 2160}, 1, 1), 2);
    EXPECT_EQ(layout::choose_scale({1600, 900}, 1, 3), 2.5F);
    EXPECT_EQ(layout::choose_scale({640, 900}, 1, 1), 0.5F);
}

}  // namespace
}  // namespace highwater::test
