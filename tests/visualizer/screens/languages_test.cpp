#include <gmock/gmock.h>

#include "visualizer/course/checker.hpp"
#include "visualizer/screens/lesson_screen.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct NamesTheFile final : course::Checker {
    course::CheckResult check(const course::Installation& /*installation*/,
                              const course::Lesson& lesson, const course::Workspace& /*workspace*/,
                              const course::CheckControl& /*control*/) override {
        return {.message = "Checked " + lesson.exercise.file_name};
    }
};

TEST(ExerciseLanguages, TheChoiceDecidesTheFileAndTheHintsAndOutlastsARestart) {
    const Provided<course::Checker, NamesTheFile> checker;
    Sitting sitting({1600, 1200});
    sitting.app().tabs().open<screens::LessonScreen>().open("9", 4);
    sitting.settle();
    sitting.press("PageDown");
    sitting.press("c");
    sitting.wait_for("Checked export.cpp");

    sitting.click("Java");
    EXPECT_THAT(sitting.text(), Not(HasSubstr("Checked")));
    sitting.restart();
    sitting.app().tabs().open<screens::LessonScreen>().open("9", 5);
    sitting.settle();
    sitting.press("c");
    sitting.wait_for("Checked Export.java");
    sitting.press("h");
    sitting.press("h");
    EXPECT_THAT(sitting.text(), HasSubstr("ctx.channel().isWritable()"));
    EXPECT_THAT(sitting.flaws(), testing::IsEmpty());

    sitting.press("J");
    EXPECT_THAT(sitting.text(), HasSubstr("runs on the port"));
}

}  // namespace
}  // namespace highwater::test
