#include "visualizer/layout/stage.hpp"

#include <gmock/gmock.h>

#include "support/random_scenario.hpp"
#include "visualizer/layout/list_survey.hpp"
#include "visualizer/runs.hpp"
#include "visualizer/sitting.hpp"

namespace highwater::test {
namespace {

using layout::Rect;
using layout::Shape;
using layout::Standing;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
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

    static std::vector<std::string> labels_of(const layout::Scene& scene, std::string_view thing) {
        std::vector<std::string> labels;
        for (const Shape& shape : scene.shapes) {
            if (shape.identity.thing == thing && !shape.text.empty()) {
                labels.push_back(shape.text);
            }
        }
        return labels;
    }

    static Shape card_of(const std::vector<Shape>& shapes, std::int64_t entry) {
        const auto found =
            std::ranges::find(shapes, layout::Identity{"entry", entry}, &Shape::identity);
        return found != shapes.end() ? *found : Shape{};
    }

    static playback::Cursor at(const playback::SharedRun& run, std::size_t position) {
        playback::Cursor cursor(run);
        cursor.seek(position);
        return cursor;
    }

    /// Three writes, and then what a learner's code might do to them.
    static playback::Cursor after_mistake(trace::EventKind kind, trace::Id subject,
                                          std::int64_t value) {
        trace::Trace trace = run_of("loop write 10 x3\n")->trace();
        trace.events.push_back({.values = {value}, .subject = subject, .channel = 1, .kind = kind});
        return at(playback::share(trace), trace.events.size());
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
            const layout::ListSurvey list(channel);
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
        layout::ListSurvey(at(run, position_of(*run, entry_created, 2)).channel(1)).standings,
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

TEST(Scale, FollowsTheDisplayAsFarAsTheWindowAllows) {
    EXPECT_EQ(layout::choose_scale({1600, 900}, 1, 1), 1);
    EXPECT_EQ(layout::choose_scale({3200, 1800}, 2, 1), 2);
    EXPECT_EQ(layout::choose_scale({3840, 2160}, 1, 1), 2);
    EXPECT_EQ(layout::choose_scale({1600, 900}, 1, 3), 1.25F);
    EXPECT_EQ(layout::choose_scale({640, 900}, 1, 1), 0.5F);
}

}  // namespace
}  // namespace highwater::test
