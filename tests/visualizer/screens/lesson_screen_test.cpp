#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Lessons, APredictionHidesTheRunUntilItIsAnswered) {
    Sitting sitting;
    const auto& pages = course::lesson_numbered(1).chapter.pages;
    const auto page =
        std::ranges::find_if(pages, [](const auto& one) { return one.prediction.has_value(); });
    for (auto turned = pages.begin(); turned != page; ++turned) {
        sitting.press("PageDown");
    }
    const std::size_t waiting = sitting.player().position();
    sitting.press("End");
    EXPECT_EQ(sitting.player().position(), waiting);

    const course::Prediction& prediction = *page->prediction;
    sitting.press(prediction.right == 0 ? "2" : "1");
    EXPECT_GT(sitting.player().position(), waiting);
    EXPECT_THAT(sitting.text(), HasSubstr("The answer is"));
    sitting.restart();
    EXPECT_THAT(sitting.text(), HasSubstr("The answer is"));
}

TEST(Lessons, TheSourceOfAnUnsolvedExerciseIsFolded) {
    Sitting sitting;
    sitting.press("PageDown");
    sitting.press("1");
    sitting.press("A");
    sitting.player().seek(position_of(sitting.player().run(), trace::EventKind::tail_entry_set));
    sitting.settle();
    EXPECT_THAT(sitting.text(), Not(HasSubstr("tail_entry_ = entry;")));
    sitting.click("Unfold");
    EXPECT_THAT(sitting.text(), HasSubstr("tail_entry_ = entry;"));
}

TEST(Lessons, CheckRunsBesideTheWindowAndShowsMyRun) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "a sanitizer's tree builds no exercise kit";
#endif
    Sitting sitting;
    const course::Lesson& lesson = course::lesson_numbered(2);
    for (std::size_t page = 1; sitting.text().find("EXERCISE") == std::string::npos; ++page) {
        sitting.app().tabs().open<screens::LessonScreen>().open(lesson.name, page);
        sitting.press("h");
    }
    EXPECT_THAT(sitting.text(), HasSubstr("HINT 1 OF 3"));
    sitting.frame(0.016, "c");
    sitting.wait_until([&] { return !sitting.frame(0.016); });
    EXPECT_THAT(sitting.text(), testing::ContainsRegex("[0-9] of [0-9]+ pass"));
    EXPECT_THAT(sitting.flaws(), IsEmpty());

    sitting.press("r");
    EXPECT_TRUE(sitting.app().tabs().shows<screens::CompareScreen>());
    EXPECT_THAT(sitting.text(), HasSubstr("The solution's run"));
    EXPECT_GT(sitting.player().position(), sitting.player().run().opening());
}

/// Opens the first page of a lesson that has a block of this kind.
void open_page_with(Sitting& sitting, std::string_view name, text::Block::Kind kind) {
    const auto& pages = course::find_lesson(course::all_lessons(), name)->chapter.pages;
    const auto page = std::ranges::find_if(pages, [kind](const course::Page& one) {
        return std::ranges::count(one.blocks, kind, &text::Block::kind) > 0;
    });
    sitting.app().tabs().open<screens::LessonScreen>().open(name, page - pages.begin() + 1);
    sitting.settle();
}

TEST(Lessons, ARaceThatIsBrokenByHandIsRemembered) {
    Sitting sitting;
    open_page_with(sitting, "16", text::Block::Kind::race);
    EXPECT_THAT(sitting.text(), Not(HasSubstr("by hand")));
    sitting.click("Play the scheduler");
    ASSERT_TRUE(sitting.app().tabs().shows<screens::RacesScreen>());
    // The lanes are the loop, the worker and the peer.
    for (const char key : std::string_view("222222221r31r2r3")) {
        sitting.press(std::string(1, key));
    }
    EXPECT_THAT(sitting.text(), HasSubstr("You found it."));

    sitting.restart();
    open_page_with(sitting, "16", text::Block::Kind::race);
    EXPECT_THAT(sitting.text(), HasSubstr("You have made it go wrong by hand."));
}

TEST(Lessons, ShowMyRunOpensTheLosingSchedule) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "a sanitizer's tree builds no exercise kit";
#endif
    Sitting sitting;
    open_page_with(sitting, "12", text::Block::Kind::exercise);
    sitting.frame(0.016, "c");
    while (sitting.frame(0.016)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    sitting.press("r");
    EXPECT_TRUE(sitting.app().tabs().shows<screens::TraceScreen>());
    EXPECT_THAT(sitting.text(), HasSubstr("overtook what was written before it"));
}

TEST(Lessons, APageWithTwoRunsPlaysTheLongerToItsEnd) {
    Sitting sitting;
    const auto& pages = course::find_lesson(course::all_lessons(), "14")->chapter.pages;
    sitting.app().tabs().open<screens::LessonScreen>().open("14", pages.size());
    sitting.settle();
    ASSERT_EQ(sitting.player().cursors().size(), 2U);
    EXPECT_EQ(sitting.player().cursors()[1].channel(1).socket.sent, 8000);
}

}  // namespace
}  // namespace highwater::test
