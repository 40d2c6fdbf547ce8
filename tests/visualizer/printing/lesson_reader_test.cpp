#include "visualizer/printing/lesson_reader.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

using testing::HasSubstr;
using testing::Not;

class LessonReader : public testing::Test {
protected:
    std::string read(const Lesson& which, std::istream* keyboard) const {
        std::ostringstream text;
        printing::read_lesson(classroom, which, {text, text::Terminal(false)}, keyboard);
        return text.str();
    }

    [[nodiscard]] std::string type(const std::string& keys) const {
        std::istringstream keyboard(keys);
        return read(lesson, &keyboard);
    }

    desktop::TemporaryFolder temporary;
    Classroom classroom{built_installation(), all_lessons(), Workspace(temporary.path() / "work")};
    const Lesson& lesson = classroom.lesson("1");
};

TEST_F(LessonReader, WithNoKeyboardEveryPageIsPrintedAndNothingIsSaved) {
    for (const Lesson& each : classroom.lessons) {
        const std::string text = read(each, nullptr);
        for (const Page& page : each.chapter.pages) {
            EXPECT_THAT(text, HasSubstr("== " + page.title));
        }
        EXPECT_THAT(text, Not(HasSubstr("<!--")));
    }
    EXPECT_FALSE(std::filesystem::exists(classroom.workspace.folder()));
}

TEST_F(LessonReader, APointIsStatedOnceAfterItsRun) {
    Lesson pointed = lesson;
    pointed.chapter =
        parse_chapter("# T\n\nS.\n\n## One\n<!-- stage: " + lesson.chapter.pages[0].stage.run +
                          " from start to step 1 -->\n<!-- point: It waits. -->\n## Two\n",
                      "README.md");
    const std::string text = read(pointed, nullptr);
    ASSERT_THAT(text, HasSubstr("The point: It waits.\n"));
    EXPECT_LT(text.find("Step 1"), text.find("It waits."));
    EXPECT_EQ(text.find("It waits."), text.rfind("It waits."));
}

TEST_F(LessonReader, TheRunStaysHiddenUntilThePredictionIsAnswered) {
    const std::string text = type("\nx\nq\n");
    EXPECT_THAT(text, HasSubstr("c) 0"));
    EXPECT_THAT(text, Not(HasSubstr("Step 1")));
    EXPECT_THAT(text, Not(HasSubstr("Right.")));
}

TEST_F(LessonReader, AWrongAnswerGetsItsOwnExplanationAndTheRightOne) {
    const std::string text = type("\r\n A \r\n");
    EXPECT_THAT(text, HasSubstr("unflushed [m1 m2]  pending 1,292  sent 0"));
    EXPECT_THAT(text, HasSubstr("a) 1,100  (your answer)\n     A write on a plain socket"));
    EXPECT_THAT(text, HasSubstr("Right."));
    EXPECT_THAT(text, Not(HasSubstr("no special treatment")));
    EXPECT_EQ(classroom.workspace.load_progress().progress.of(lesson).answers.at("two-writes"),
              "1-100");
}

TEST_F(LessonReader, ItOpensWhereTheReaderLeftOff) {
    std::ignore = type("5\nq\n");
    EXPECT_THAT(type("q\n"), testing::AllOf(HasSubstr("(5 of "), Not(HasSubstr("(1 of "))));
}

TEST_F(LessonReader, TheSolutionsPageIsFoldedUntilItIsEarned) {
    EXPECT_THAT(read(lesson, nullptr), Not(HasSubstr("last.add_listener")));
    classroom.workspace.update_progress(lesson, [](auto& progress) { progress.passed = true; });
    EXPECT_THAT(read(lesson, nullptr), HasSubstr("last.add_listener"));
}

class FoldReader : public LessonReader {
protected:
    FoldReader() {
        folded.chapter = parse_chapter(
            "# T\n\nS.\n\n## One\n<!-- stage: " + lesson.chapter.pages[0].stage.run +
                " at end -->\n<!-- point: It waits. -->\n**Questions.**\n\nWhy?\n\n"
                "<details class=\"answer\"><summary>Answer</summary>\n\nBecause.\n\n</details>\n"
                "<details class=\"aside\"><summary>In 4.0</summary>\n\nNot "
                "so.\n\n</details>\n\nEnd.",
            "README.md");
    }

    [[nodiscard]] std::string after_typing(const std::string& keys) const {
        std::istringstream keyboard(keys);
        return read(folded, &keyboard);
    }

    Lesson folded = lesson;
};

TEST_F(FoldReader, APipeGetsEveryFoldUnderItsSummary) {
    EXPECT_THAT(read(folded, nullptr),
                HasSubstr("Why?\n\n[Answer]\n  Because.\n\n[Aside: In 4.0]\n  Not so.\n\nEnd.\n"));
}

TEST_F(FoldReader, TheRunIsToldBeforeTheQuestions) {
    EXPECT_THAT(read(folded, nullptr), HasSubstr("It waits.\n\nQuestions.\n\nWhy?"));
}

TEST_F(FoldReader, AReaderGetsOnlyTheFoldsThatTheyAskFor) {
    EXPECT_THAT(after_typing("x\n\ns\n"),
                testing::AllOf(Not(HasSubstr("Because.")), HasSubstr("Not so.\n\nEnd.")));
    EXPECT_THAT(
        after_typing("s\n\n"),
        testing::AllOf(HasSubstr("Because."), Not(HasSubstr("Not so.")), HasSubstr("End.")));
    EXPECT_THAT(after_typing("q\n"), testing::EndsWith("q: quit\n"));
}

class FinishedReader : public LessonReader {
protected:
    [[nodiscard]] std::string text_of(std::string_view number) const {
        const Lesson& finished = classroom.lesson(number);
        classroom.workspace.update_progress(finished, [](auto& one) { one.passed = true; });
        return read(finished, nullptr);
    }
};

TEST_F(FinishedReader, EveryPageCanBeTold) {
    for (const Lesson& each : classroom.lessons) {
        EXPECT_THAT(text_of(std::to_string(each.number)), Not(HasSubstr("It opens once")));
    }
}

TEST_F(FinishedReader, BothOfTwoRunsAreToldUnderTheirNames) {
    EXPECT_THAT(text_of("12"), testing::ContainsRegex("first run, locked_client.*overtook.*"
                                                      "second run, queueing_client.*nothing went"));
}

TEST_F(FinishedReader, AnEntryThatHasLeftTheListIsNotListed) {
    EXPECT_THAT(text_of("3"), HasSubstr("= flushed [m6]  unflushed []  pending 1,000"));
}

TEST_F(FinishedReader, OfTwoChannelsEachIsSummedUpByName) {
    EXPECT_THAT(text_of("15"), testing::ContainsRegex(
                                   R"(= .to the client. flushed .m5 \.\.\. m63.  unflushed ..\s+)"
                                   "pending 66,080"));
}

TEST_F(FinishedReader, AFailureInTheMiddleOfALongStepIsTold) {
    EXPECT_THAT(text_of("14"), HasSubstr("The promise of m2 fails"));
}

TEST_F(FinishedReader, TheLastLessonLeadsToTheClosingPage) {
    EXPECT_THAT(text_of(all_lessons().back().name),
                testing::EndsWith(classroom.closing_page() + "\n"));
    EXPECT_TRUE(
        std::filesystem::exists(classroom.installation.root / "lessons/in-your-service.md"));
}

}  // namespace
}  // namespace highwater::course
