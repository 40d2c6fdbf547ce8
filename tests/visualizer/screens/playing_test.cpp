// How a page plays, the point that it stops on, and its marked words.
#include <gmock/gmock.h>
#include <imgui.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/playback/pace.hpp"
#include "visualizer/support/reading.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using trace::EventKind;

constexpr const char* chapter_to_play = R"(# A title

A summary.

## A still
<!-- stage: two.scenario at step 1 -->
<!-- parts: buffer send-buffer -->
<!-- point: One write waits. -->

The **outbound buffer**<!--@ buffer --> is not the kernel<!--@ send-buffer -->.

## It plays
<!-- stage: two.scenario from start to step 3 -->
<!-- point: The socket took {300 = sent} bytes. -->

## It asks
<!-- stage: many.scenario from start to end -->
<!-- point: All of them wait. -->

<!-- predict: sent -->
**Predict:** How many?

<details><summary>0</summary>

Right. None.

</details>
<details><summary>1</summary>

No.

</details>

## It goes on

## The repair
<!-- stage: two.scenario beside many.scenario from start to end -->
<!-- point: Only one of them flushes. -->
<!-- solution -->
)";

class Playing : public testing::Test {
protected:
    static constexpr double a_frame = 0.02;

    Playing() {
        course::Lesson lesson = course::lesson_numbered(1);
        lesson.folder = sitting_.path("");
        lesson.chapter = course::parse_chapter(chapter_to_play, "README.md");
        std::ofstream(lesson.folder / "two.scenario")
            << "loop write 100\nloop write 200\nloop flush\nloop write 400\n";
        std::ofstream(lesson.folder / "many.scenario") << "repeat 300\nloop write 300\nend\n";
        sitting_.restart_with({lesson});
    }

    /// As in a window, where no frame is a still one.
    void turn_to(std::size_t page) {
        auto& screen = sitting_.app().tabs().open<screens::LessonScreen>();
        screen.open("1", page);
        do {
            sitting_.frame(a_frame);
        } while (screen.worker().status());
        sitting_.frame(a_frame);
    }

    /// Presses the key, and returns how long each position then stayed in sight.
    std::map<std::size_t, double> watch(std::string_view key) {
        std::map<std::size_t, double> seconds;
        for (sitting_.frame(0, key); player().playing(); sitting_.frame(a_frame)) {
            seconds[player().position()] += a_frame;
        }
        sitting_.frame(a_frame);
        return seconds;
    }

    /// Those of the events of one kind, in order.
    std::vector<double> stays_of(EventKind kind, std::map<std::size_t, double> seconds) {
        std::vector<double> stays;
        for (std::size_t position = 1; position < player().position(); ++position) {
            if (player().run().event_at(position)->kind == kind) {
                stays.push_back(seconds[position]);
            }
        }
        return stays;
    }

    /// The colours of all that the latest frame drew in an area.
    std::vector<ImU32> paint_in(layout::Rect area) {
        std::vector<ImU32> colours;
        const ImDrawData& drawn = *ImGui::GetDrawData();
        for (int list = 0; list < drawn.CmdListsCount; ++list) {
            for (const ImDrawVert& vertex : drawn.CmdLists[list]->VtxBuffer) {
                if (area.contains({vertex.pos.x, vertex.pos.y})) {
                    colours.push_back(vertex.col);
                }
            }
        }
        return colours;
    }

    std::vector<ImU32> paint_of(std::string_view word) {
        const layout::Point centre = sitting_.place_of(word);
        return paint_in({centre.x - 12, centre.y - 8, 24, 16});
    }

    playback::Player& player() { return sitting_.player(); }

    Sitting sitting_;
};

TEST_F(Playing, AStillStatesItsPointAtOnce) {
    turn_to(1);
    EXPECT_THAT(sitting_.text(), HasSubstr("One write waits."));
    EXPECT_THAT(sitting_.text(), Not(HasSubstr("Skip to the point")));
}

TEST_F(Playing, APageWaitsToBeAskedAndStopsOnItsPoint) {
    turn_to(2);
    const std::size_t from = player().position();
    sitting_.frame(60);
    EXPECT_EQ(player().position(), from);
    EXPECT_THAT(sitting_.text(), HasSubstr("Press Play, or Space"));
    EXPECT_THAT(sitting_.text(), Not(HasSubstr("The socket took 300 bytes.")));

    const auto seconds = watch("Space");
    EXPECT_THAT(stays_of(EventKind::write_called, seconds),
                testing::ElementsAre(testing::Gt(1.5), testing::Gt(1.5)));
    EXPECT_THAT(stays_of(EventKind::entry_created, seconds), testing::Each(testing::Gt(0.8)));
    // The list's pointers are not among the page's parts.
    EXPECT_THAT(stays_of(EventKind::tail_entry_set, seconds), testing::Each(0));
    EXPECT_EQ(player().cursor().snapshot().step, 3U);
    EXPECT_THAT(sitting_.text(), HasSubstr("The socket took 300 bytes."));

    EXPECT_EQ(watch("p"), seconds);
    sitting_.frame(0, "Left");
    EXPECT_THAT(sitting_.text(), Not(HasSubstr("The socket took 300 bytes.")));
}

TEST_F(Playing, ThePointCanBeSkippedToAndPlayedBeyond) {
    turn_to(2);
    sitting_.click("Skip to the point");
    EXPECT_THAT(sitting_.text(), HasSubstr("The socket took 300 bytes."));
    const std::size_t point = player().position();
    sitting_.frame(0, "p");
    sitting_.frame(0, ".");
    EXPECT_EQ(player().position(), point);
    watch("Space");
    EXPECT_EQ(player().position(), player().length());
    watch("Space");
    EXPECT_EQ(player().position(), point);
}

TEST_F(Playing, AnAnswerPlaysThePageWhichHurriesOnlyInTheMiddleOfARepetition) {
    turn_to(3);
    for (const std::string_view key : {"Space", ".", "End"}) {
        watch(key);
        EXPECT_THAT(sitting_.text(), HasSubstr("waits here for your prediction"));
    }
    const auto seconds = watch("2");
    const std::vector<double> writes = stays_of(EventKind::write_called, seconds);
    ASSERT_EQ(writes.size(), 300U);
    EXPECT_GT(writes.front(), 1);
    EXPECT_LT(writes[100], 0.05);
    EXPECT_GT(writes.back(), 1);
    EXPECT_THAT(stays_of(EventKind::unwritable_changed, seconds),
                testing::ElementsAre(testing::Gt(1)));
    EXPECT_THAT(sitting_.text(), HasSubstr("All of them wait."));

    for (sitting_.frame(0, "p"); player().position() < player().length() / 3;) {
        sitting_.frame(a_frame);
    }
    EXPECT_THAT(sitting_.text(), HasSubstr("speeds through it"));
}

TEST_F(Playing, AnInheritedPointDoesNotAnswerAnOpenPrediction) {
    turn_to(4);
    EXPECT_THAT(sitting_.text(), Not(HasSubstr("All of them wait.")));
    turn_to(3);
    sitting_.press("1");
    turn_to(4);
    EXPECT_THAT(sitting_.text(), HasSubstr("All of them wait."));
}

TEST_F(Playing, TwoRunsShareOnePointWhichAFoldedPageKeepsToItself) {
    turn_to(5);
    sitting_.press("End");
    EXPECT_THAT(sitting_.text(), Not(HasSubstr("Only one of them")));
    sitting_.press("H");
    const std::string text = sitting_.text();
    ASSERT_THAT(text, HasSubstr("Only one of them flushes."));
    EXPECT_EQ(text.find("Only one of them"), text.rfind("Only one of them"));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
}

TEST_F(Playing, APictureShowsThePageAtItsPoint) {
    sitting_.press("PageDown");
    EXPECT_THAT(sitting_.text(), HasSubstr("The socket took 300 bytes."));
}

TEST_F(Playing, AMarkedWordLightsUpUnderTheMouseAndTheFocus) {
    const auto at_rest = paint_of("outbound buffer");
    const auto other = paint_of("kernel");
    sitting_.hover("outbound buffer");
    const auto lit = paint_of("outbound buffer");
    EXPECT_NE(lit, at_rest);
    EXPECT_EQ(paint_of("kernel"), other);
    sitting_.hover("A summary.");
    EXPECT_EQ(paint_of("outbound buffer"), at_rest);

    sitting_.press("F6");
    for (int tabs = 0; tabs < 99 && sitting_.focused_text() != "outbound buffer "; ++tabs) {
        sitting_.press("Tab");
    }
    EXPECT_EQ(paint_of("outbound buffer"), lit);
}

TEST(Pace, NoPageOfTheCourseTakesLongOrIsOverInAFlash) {
    Sitting sitting;
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        const course::Stage& stage = lesson.chapter.pages[index].stage;
        if (stage.from == stage.to) {
            return;
        }
        sitting.app().tabs().open<screens::LessonScreen>().open(lesson.name, index + 1);
        sitting.press("H");
        sitting.press("1");
        sitting.frame(0, "p");
        double seconds = 0;
        const std::size_t from = sitting.player().position();
        while (sitting.player().playing()) {
            sitting.player().advance(0.05);
            seconds += 0.05;
        }
        EXPECT_TRUE(seconds > 1 || sitting.player().position() == from + 1) << seconds;
        EXPECT_LT(seconds, playback::longest_page_seconds + 1.5);
    });
}

}  // namespace
}  // namespace highwater::test
