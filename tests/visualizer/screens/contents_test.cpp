// The table of contents, and the pages for look-up that it leads to.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/support/reading.hpp"

namespace highwater::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const course::Chapter& chapter_of(int lesson) { return course::lesson_numbered(lesson).chapter; }

std::string last_lesson() { return std::to_string(course::all_lessons().back().number); }

std::size_t all_but_lesson_0() { return course::all_lessons().size() - 1; }

std::string of_all_passed(int passed) {
    return fmt::format("{} of {} passed", passed, all_but_lesson_0());
}

void press_each(Sitting& sitting, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        sitting.press(key);
    }
}

TEST(Contents, NameEveryLessonWithTheReadersProgress) {
    Sitting sitting({1600, 1000});
    const course::Workspace workspace(sitting.path("workspace"));
    workspace.update_progress(course::lesson_numbered(2), [](auto& one) { one.passed = true; });
    workspace.update_progress(course::lesson_numbered(3), [](course::LessonProgress& one) {
        one = {.tests_passed = 2, .tests_total = 7, .page = chapter_of(3).pages.at(3).id};
    });
    sitting.restart();
    sitting.click("Contents");
    for (const course::Lesson& lesson : course::all_lessons()) {
        EXPECT_THAT(sitting.text(), HasSubstr(lesson.chapter.title));
    }
    EXPECT_THAT(sitting.text(),
                AllOf(HasSubstr(of_all_passed(1)), HasSubstr("passed 2 " + chapter_of(2).title),
                      HasSubstr("2 of 7 tests at page 4 3 " + chapter_of(3).title),
                      HasSubstr("you are here 1 " + chapter_of(1).pages.front().title)));
    sitting.click(chapter_of(3).title);
    EXPECT_THAT(sitting.text(), AllOf(HasSubstr("LESSON 3 OF"), HasSubstr("page 4 of")));
}

TEST(Contents, AnOptionalLessonIsMarkedAndIsNeverOwed) {
    Sitting sitting;
    EXPECT_THAT(sitting.text(), HasSubstr(fmt::format("LESSON 1 OF {}", all_but_lesson_0())));
    course::Workspace(sitting.path("workspace"))
        .update_progress(course::lesson_numbered(0), [](auto& one) { one.passed = true; });
    sitting.restart();
    sitting.click("Contents");
    EXPECT_THAT(sitting.text(), AllOf(HasSubstr(of_all_passed(0)),
                                      HasSubstr("passed optional 0 " + chapter_of(0).title)));
    sitting.click(chapter_of(0).title);
    EXPECT_THAT(sitting.text(), HasSubstr("LESSON 0, OPTIONAL"));
}

TEST(Contents, AClickOpensAPageAndThatPlaceIsKept) {
    Sitting sitting;
    sitting.click("Contents");
    sitting.click("Hide pages");
    EXPECT_THAT(sitting.text(), Not(HasSubstr("you are here")));
    sitting.click(std::to_string(chapter_of(1).pages.size()) + " pages");
    sitting.click(chapter_of(1).pages.at(3).title);
    EXPECT_THAT(sitting.text(), HasSubstr("page 4 of"));
    sitting.restart();
    EXPECT_THAT(sitting.text(), HasSubstr("page 4 of"));
}

TEST(Contents, EachKeyThatLeavesThemLeavesTheRunWhereItWas) {
    Sitting sitting;
    press_each(sitting, {"PageDown", "1", "Left"});
    const std::size_t position = sitting.player().position();
    for (const std::string_view key : {"i", "b", "Escape"}) {
        press_each(sitting, {"i", "Down", "Left"});
        ASSERT_THAT(sitting.text(), HasSubstr(of_all_passed(0)));
        sitting.press(key);
        EXPECT_THAT(sitting.text(), HasSubstr("page 2 of")) << key;
        EXPECT_EQ(sitting.player().position(), position);
    }
}

/// The parameter is the size of the text.
class ContentsByKeyboard : public testing::TestWithParam<float> {
protected:
    ContentsByKeyboard() { sitting_.app().settings().zoom = GetParam(); }

    Sitting sitting_{{1280, 720}};
};

INSTANTIATE_TEST_SUITE_P(, ContentsByKeyboard, testing::Values(1.F, 2.F));

TEST_P(ContentsByKeyboard, EveryPageComesIntoSightWhole) {
    press_each(sitting_, {"i", "Home"});
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        if (index == 0) {
            press_each(sitting_, {lesson.number > 0 ? "Down" : "", "Right"});
        }
        sitting_.press("Down");
        EXPECT_THAT(sitting_.text(), HasSubstr(lesson.chapter.pages[index].title));
        EXPECT_THAT(sitting_.flaws(), IsEmpty());
    });
    press_each(sitting_, {"Left", "Right", "Down", "Down", "Enter"});
    EXPECT_THAT(sitting_.text(),
                AllOf(HasSubstr("LESSON " + last_lesson() + " OF"), HasSubstr("page 2 of")));
}

TEST_P(ContentsByKeyboard, ThePagesForLookUpOpenAtTheirHeadingsAndFit) {
    for (const auto& [button, words] : {std::pair{"Glossary", "The port keeps Netty's names"},
                                        {"C++ primer", "The exercises need little C++"},
                                        {"In your own service", "lessons/in-your-service.md"},
                                        {"Your stack", "lessons/your-stack.md"}}) {
        SCOPED_TRACE(button);
        press_each(sitting_, {"i", "F6"});
        for (int tabs = 0; tabs < 40 && !sitting_.focused_text().starts_with(button); ++tabs) {
            sitting_.press("Tab");
        }
        press_each(sitting_, {"Enter", "Escape"});
        EXPECT_THAT(sitting_.text(), HasSubstr(words));
        for (std::string before; before != sitting_.text(); sitting_.press("PageDown")) {
            before = sitting_.text();
            EXPECT_THAT(sitting_.flaws(), IsEmpty());
        }
    }
    sitting_.press("b");
    EXPECT_THAT(sitting_.text(), HasSubstr("LESSON 1 OF"));
}

TEST(NextButton, SaysWhereItLeadsAndAfterTheCourseLeadsToYourOwnService) {
    Sitting sitting;
    auto& screen = sitting.app().tabs().open<screens::LessonScreen>();
    sitting.hover("Next ›");
    EXPECT_THAT(sitting.floating_text(), HasSubstr("Next page"));

    screen.open("1", chapter_of(1).pages.size());
    sitting.settle();
    sitting.hover("Next lesson ›");
    EXPECT_THAT(sitting.floating_text(), HasSubstr("Next lesson"));

    screen.open(last_lesson(), course::all_lessons().back().chapter.pages.size());
    sitting.settle();
    sitting.click("Next ›");
    EXPECT_THAT(sitting.text(), HasSubstr("lessons/in-your-service.md"));
    sitting.click("‹ Back to lesson " + last_lesson());
    EXPECT_THAT(sitting.text(), HasSubstr("LESSON " + last_lesson() + " OF"));
}

}  // namespace
}  // namespace highwater::test
