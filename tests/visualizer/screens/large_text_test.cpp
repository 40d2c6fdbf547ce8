#include <gmock/gmock.h>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Enlargement {
    const char* name;
    layout::Point pixels;
    int presses;

    friend void PrintTo(const Enlargement& size, std::ostream* out) { *out << size.name; }
};

class LargeText : public testing::TestWithParam<Enlargement> {
protected:
    LargeText() {
        for (int press = 0; press < GetParam().presses; ++press) {
            sitting_.frame(0, "Ctrl+=");
        }
        sitting_.press("Escape");
    }

    void expect_no_flaws_after(std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : keys) {
            sitting_.press(key);
            EXPECT_THAT(sitting_.flaws(), IsEmpty())
                << "after " << key << ", with " << sitting_.text();
        }
    }

    Sitting sitting_{GetParam().pixels};
};

INSTANTIATE_TEST_SUITE_P(, LargeText,
                         testing::Values(Enlargement{"OneRowOfTools", {1280, 720}, 1},
                                         Enlargement{"LowTransport", {1280, 720}, 3},
                                         Enlargement{"Largest", {1280, 720}, 8},
                                         Enlargement{"SmallWindow", {1024, 640}, 4},
                                         Enlargement{"Wide", {1500, 400}, 8},
                                         Enlargement{"Tall", {640, 900}, 8}),
                         testing::PrintToStringParamName());

TEST_P(LargeText, EveryTabFits) {
    sitting_.app().tabs().open<screens::TraceScreen>().show(run_of(typical_scenario));
    sitting_.app().tabs().open<screens::SandboxScreen>().open(
        {"test.scenario", std::string(typical_scenario)}, screens::SandboxScreen::Origin::copy);
    for (const Tab tab : {Tab::sandbox, Tab::compare, Tab::trace, Tab::races, Tab::diagnose}) {
        sitting_.switch_to(tab);
        expect_no_flaws_after({"", "End", "Y", "m", "a", "o", "s", "/", "Escape", "U", "m", "s"});
    }
    sitting_.switch_to(Tab::live);
    expect_no_flaws_after({"", "c", "f", "a", "s", "?", "End", "Escape", "Ctrl+O"});
}

TEST_P(LargeText, LessonsFit) {
    for (const std::string_view name : {"1", "14"}) {
        const auto& pages = course::find_lesson(course::all_lessons(), name)->chapter.pages;
        for (std::size_t page = 1; page <= pages.size(); ++page) {
            sitting_.app().tabs().open<screens::LessonScreen>().open(name, page);
            expect_no_flaws_after({"1", "a", "a"});
        }
    }
}

TEST(TextSize, DoublesInASmallWindowAndThenSaysThatItIsLargest) {
    for (const layout::Point pixels : {layout::Point{1280, 720}, {1024, 640}, {640, 360}}) {
        Sitting sitting(pixels);
        const float at_first = sitting.scale();
        for (float before = 0; sitting.scale() > before; sitting.press("Ctrl+=")) {
            before = sitting.scale();
        }
        EXPECT_FLOAT_EQ(sitting.scale(), 2 * at_first);
        EXPECT_THAT(sitting.text(), HasSubstr("as large as it goes"));
        sitting.press("Ctrl+-");
        EXPECT_LT(sitting.scale(), 2 * at_first);
    }
}

TEST(TextSize, AFoldedPaneStillAnswersItsKeysAndTheStageScrolls) {
    Sitting sitting({1280, 720});
    sitting.app().settings().zoom = 2;
    sitting.press("Tab");
    EXPECT_THAT(sitting.text(), Not(HasSubstr("THREADS")));
    sitting.click("Stage");
    EXPECT_THAT(sitting.text(), testing::AllOf(HasSubstr("THREADS"), Not(HasSubstr("SOCKET"))));
    sitting.press("W");
    EXPECT_THAT(sitting.app().tabs().find<screens::SandboxScreen>().scenario().text,
                HasSubstr("loop write-flush"));
    sitting.press("Shift+F6");
    sitting.press("End");
    EXPECT_THAT(sitting.text(), HasSubstr("SOCKET"));
}

TEST(Notice, CoversNothingHoweverLongItIs) {
    Sitting sitting({1280, 720});
    std::string message = "first";
    for (int line = 0; line < 30; ++line) {
        message += "\n这一行很长，它没有空格，所以要在字与字之间换行。";
    }
    sitting.app().tell(message + "\nlast");
    sitting.settle();
    EXPECT_THAT(sitting.text(), testing::AllOf(HasSubstr("first"), HasSubstr("OUTBOUND BUFFER")));
    EXPECT_EQ(sitting.floating_text(), "");
    EXPECT_THAT(sitting.flaws(), IsEmpty());

    sitting.click("Copy");
    EXPECT_EQ(sitting.clipboard(), message + "\nlast");
    sitting.press("F6");
    sitting.press("End");
    EXPECT_THAT(sitting.focused_text(), HasSubstr("last"));
    sitting.press("Escape");
    EXPECT_THAT(sitting.text(), Not(HasSubstr("这一行")));
}

TEST(Notice, TheClickThatDismissesItStillCounts) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of(typical_scenario));
    sitting.app().tell("news");
    sitting.settle();
    const std::size_t before = sitting.player().position();
    sitting.click("Play");
    EXPECT_GT(sitting.player().position(), before);
    EXPECT_THAT(sitting.text(), Not(HasSubstr("news")));
}

}  // namespace
}  // namespace highwater::test
