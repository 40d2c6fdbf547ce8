#include <gmock/gmock.h>

#include <ostream>
#include <string>
#include <tuple>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/support/reading.hpp"
#include "visualizer/support/sitting.hpp"

// "Show my run", on wrong answers that go through the real checker.
namespace highwater::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using text::Part;

struct WrongAnswer {
    std::string lesson;
    /// Some of the solution, and what takes its place. With none, the answer is the starter.
    std::string right;
    std::string wrong;

    std::string test;
    std::string line;
    std::string sentence;
    Part part;

    friend std::ostream& operator<<(std::ostream& out, const WrongAnswer& answer) {
        return out << answer.lesson;
    }
};

class MyRun : public testing::TestWithParam<WrongAnswer> {
protected:
    void check(const WrongAnswer& answer) {
        open_exercise(sitting_, answer.lesson);
        const course::Lesson& lesson = *course::find_lesson(course::all_lessons(), answer.lesson);
        if (!answer.right.empty()) {
            const course::Classroom& room =
                sitting_.app().tabs().find<screens::LessonScreen>().study().classroom();
            std::ignore = room.workspace.prepare(lesson, room.installation);
            std::string code = read_file(lesson.exercise.solution);
            code.replace(code.find(answer.right), answer.right.size(), answer.wrong);
            write_atomically(room.workspace.file_of(lesson), code);
        }
        sitting_.frame(0.016, "c");
        sitting_.wait_until([&] { return !sitting_.frame(0.016); });
    }

    Sitting sitting_{{1280, 720}};
};

INSTANTIATE_TEST_SUITE_P(
    , MyRun,
    testing::Values(
        WrongAnswer{"2", "tail_entry_ = nullptr;", "", "The last entry leaves nothing behind",
                    "your last line before it failed",
                    "The test fails here. In your run, tail_entry is the recycled m1; in the "
                    "solution's run, tail_entry is null.",
                    Part::list},
        WrongAnswer{"7", "unsent > written", "unsent >= written",
                    "Entries that are sent are removed", "remove_bytes",
                    "m2 has an entry and flushed_entry is m2", Part::list},
        WrongAnswer{"11", "", "", "A busy loop pins little memory", "channel_active",
                    "the process really holds", Part::bytes},
        WrongAnswer{"15", "", "", "A silent client pins little memory", "channel_read",
                    "auto-read is off (from the origin)", Part::channels},
        WrongAnswer{"16", "channel.flush();", "", "A worker waits until the peer reads",
                    "a thread still waits here", "waits for a signal", Part::lanes}));

TEST_P(MyRun, OpensOnTheFailure) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "a sanitizer's tree builds no exercise kit";
#endif
    const WrongAnswer& answer = GetParam();
    check(answer);
    sitting_.click("Show my run");
    const auto opening = AllOf(HasSubstr(answer.test), HasSubstr(answer.line),
                               HasSubstr(answer.sentence), Not(HasSubstr("Go to the failure")));
    EXPECT_THAT(sitting_.text(), opening);
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
    EXPECT_THAT(sitting_.app().theatre().stages().parts(sitting_.player()),
                testing::Contains(answer.part));

    sitting_.press("Home");
    sitting_.click("Go to the failure");
    EXPECT_THAT(sitting_.text(), opening);
}

using MyRunInLargeText = MyRun;

TEST_F(MyRunInLargeText, TheMessageFoldsAwayForTheStage) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "a sanitizer's tree builds no exercise kit";
#endif
    check({"11", "", "", "", "", "", Part::bytes});
    sitting_.click("Show my run");
    for (float before = 0; sitting_.scale() > before; sitting_.press("Ctrl+=")) {
        before = sitting_.scale();
    }
    sitting_.press("Escape");
    const auto message = HasSubstr("40,000 bytes are fetched and not sent");
    EXPECT_THAT(sitting_.text(), message);
    EXPECT_THAT(sitting_.flaws(), IsEmpty());

    sitting_.click("Stage");
    EXPECT_THAT(sitting_.text(), AllOf(Not(message), HasSubstr("WHERE THE BYTES")));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());

    sitting_.press("a");
    EXPECT_THAT(sitting_.text(), message);
}

}  // namespace
}  // namespace highwater::test
