#include <gmock/gmock.h>

#include <ostream>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

struct Display {
    const char* name;
    layout::Point pixels;
    float scale;

    friend void PrintTo(const Display& display, std::ostream* out) { *out << display.name; }
};

class Layout : public testing::TestWithParam<Display> {
protected:
    Sitting sitting_{GetParam().pixels, GetParam().scale};
};

INSTANTIATE_TEST_SUITE_P(, Layout,
                         testing::Values(Display{"Small", {1280, 720}, 1},
                                         Display{"Usual", {1600, 900}, 1},
                                         Display{"Doubled", {2560, 1440}, 2},
                                         Display{"FourK", {3840, 2160}, 1}),
                         testing::PrintToStringParamName());

TEST_P(Layout, EveryPageOfEveryLessonFits) {
    for (const course::Lesson& lesson : course::all_lessons()) {
        for (std::size_t page = 1; page <= lesson.chapter.pages.size(); ++page) {
            sitting_.app().tabs().open<screens::LessonScreen>().open(lesson.name, page);
            sitting_.press("1");
            ASSERT_EQ(sitting_.app().theatre().problem(), "");
            EXPECT_THAT(sitting_.flaws(), IsEmpty()) << lesson.name << ", page " << page;
        }
    }
}

TEST_P(Layout, EveryTabFitsWithAnEmptyATypicalAndALongRun) {
    for (const std::string_view text :
         {std::string_view(), typical_scenario,
          std::string_view(
              "sndbuf 50\nloop write 100 x1100\nloop flush\napp write 1000000 x20\n")}) {
        sitting_.app().tabs().open<screens::TraceScreen>().show(run_of(text));
        sitting_.app().tabs().open<screens::SandboxScreen>().open(
            {"test.scenario", std::string(text)}, screens::SandboxScreen::Origin::copy);
        sitting_.app().tabs().open<screens::CompareScreen>().compare_releases(
            sitting_.app().tabs().find<screens::SandboxScreen>().scenario(), "4.0.29", "4.1.48");
        for (const Tab tab : {Tab::sandbox, Tab::compare, Tab::trace, Tab::diagnose}) {
            sitting_.switch_to(tab);
            sitting_.settle();
            for (const std::string_view key : {"End", "Y", "m", "s", "U", "?", "Escape", "m"}) {
                sitting_.press(key);
                EXPECT_THAT(sitting_.flaws(), IsEmpty())
                    << "tab " << static_cast<int>(tab) << ", after " << key;
            }
        }
    }
}

TEST_P(Layout, LiveAndRacesFit) {
    for (const Tab tab : {Tab::live, Tab::races}) {
        sitting_.switch_to(tab);
        for (const std::string_view key : {"", "c", "f", "End", "s"}) {
            sitting_.press(key);
            EXPECT_THAT(sitting_.flaws(), IsEmpty())
                << "tab " << static_cast<int>(tab) << ", after " << key;
        }
    }
}

TEST_P(Layout, TheSheetShowsEveryKey) {
    sitting_.press("?");
    for (const text::keys::Section& section : text::keys::sheet) {
        for (const text::keys::Key& key : section.keys) {
            EXPECT_THAT(sitting_.text(), HasSubstr(key.purpose));
        }
    }
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
}

}  // namespace
}  // namespace highwater::test
