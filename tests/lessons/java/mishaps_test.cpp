// What goes wrong with a file of Java, whatever its lesson.
#include <gmock/gmock.h>

#include <regex>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/desktop/checker/check.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class JavaMishaps : public testing::Test {
protected:
    /// The solution, with `code` first in channelActive. That is line 15.
    [[nodiscard]] CheckResult with(const std::string& code, CheckControl control = {}) const {
        std::string text = solution;
        text.insert(text.find("        sendRows(ctx);"), code + "\n");
        control.only_verdict = true;
        return check_text(lesson, text, control);
    }

    static void expect(const CheckResult& result, Verdict verdict, const std::string& words) {
        EXPECT_EQ(result.verdict, verdict) << all_of(result);
        EXPECT_THAT(result.message, AllOf(HasSubstr(words), HasSubstr("line 15 of Export.java")));
    }

    const Lesson lesson = find_lesson(all_lessons(), "9")->in(Language::java);
    const std::string solution = read_file(lesson.exercise.solution);
};

TEST_F(JavaMishaps, AnErrorOfTheCompilersNamesItsLineAndItsRepair) {
    expect(with("int count = 0"), Verdict::does_not_build, "';' expected");
    expect(with("ByteBuf row = null;"), Verdict::does_not_build, "import io.netty.buffer.ByteBuf;");
    expect(with("long l = TimeUnit.DAYS.toNanos(1);"), Verdict::does_not_build,
           "import java.util.concurrent.TimeUnit;");
    expect(with("ctx.channel().is_writable();"), Verdict::does_not_build, "`isWritable`");
}

TEST_F(JavaMishaps, AFileThatLacksWhatTheTestsUseIsToldSo) {
    for (const std::string& text :
         {std::string(), std::regex_replace(solution, std::regex("Export"), "MyExport")}) {
        const CheckResult result = check_text(lesson, text);
        EXPECT_EQ(result.verdict, Verdict::does_not_build);
        EXPECT_THAT(result.message, HasSubstr("You have not defined"));
        EXPECT_THAT(result.details, HasSubstr("class Export"));
    }
}

TEST_F(JavaMishaps, AFileAsWindowsSavesItPasses) {
    const std::string saved =
        "\xEF\xBB\xBF// caf\xE9\r\n" + std::regex_replace(solution, std::regex("\n"), "\r\n");
    EXPECT_EQ(check_text(lesson, saved, {.only_verdict = true}).verdict, Verdict::passed);
    EXPECT_THAT(check_text(lesson, "\xFF\xFEp").message, HasSubstr("UTF-16"));
}

TEST_F(JavaMishaps, WhatNettyWouldSwallowFailsTheTest) {
    expect(with("String none = null; none.length();"), Verdict::crashed, "NullPointerException");
    expect(with("channelActive(ctx);"), Verdict::crashed, "ran out of stack");
    expect(with("var b = ctx.alloc().buffer(); b.release(); b.writeByte(0);"), Verdict::crashed,
           "had been released");
    expect(with("var all = new java.util.ArrayList<>(); while (all.add(new byte[1 << 24])) {}"),
           Verdict::crashed, "all the memory");
}

TEST_F(JavaMishaps, AnExceptionThatTheAnswerCatchesIsItsOwnBusiness) {
    EXPECT_EQ(with("try { java.util.List.of(0).forEach(zero -> zero = 1 / zero); }"
                   " catch (ArithmeticException expected) {}")
                  .verdict,
              Verdict::passed);
}

TEST_F(JavaMishaps, NoAnswerHangsOrEndsTheCheck) {
    expect(with("while (rows != null) { try { ctx.name(); } catch (Throwable e) {} }"),
           Verdict::never_finished, "a loop that does not end");
    expect(with("new java.util.concurrent.Semaphore(0).acquireUninterruptibly();"),
           Verdict::never_finished, "blocks the event loop");
    expect(with("java.util.stream.Stream.iterate(1, one -> one).anyMatch(one -> one == 0);",
                {.limits = {.wall_time = std::chrono::seconds(5)}}),
           Verdict::never_finished, "never finished");
    expect(with("System.exit(0);"), Verdict::crashed, "ends the JVM");
}

TEST_F(JavaMishaps, WhatTheAnswerPrintsIsShown) {
    EXPECT_THAT(with(R"(System.err.println("水位");)").details, HasSubstr("printed:\n水位"));
}

TEST_F(JavaMishaps, AFailureOpensOnTheLearnersOwnLine) {
    const CheckResult result = check_text(lesson, read_file(lesson.exercise.starter));
    const LearnerRun& run = result.run.value();
    const trace::Site& site =
        run.trace.tables.sites[run.trace.events.at(run.first_difference).site];
    EXPECT_EQ(site.file, run.source_file);
    EXPECT_EQ(site.function, "lesson09.Export.channelActive");
    EXPECT_THAT(result.details, testing::ContainsRegex("pending +4,384 +2,192"));
    EXPECT_THAT(result.details, HasSubstr("tailEntry"));
}

TEST_F(JavaMishaps, AnswersOfOneLessonInTwoLanguagesShareItsTick) {
    const desktop::TemporaryFolder folder;
    const Workspace workspace(folder.path() / "my work = 水位");
    write_atomically(workspace.file_of(lesson), solution);
    const CheckResult result = use<Checker>().check(built_installation(), lesson, workspace, {});
    ASSERT_EQ(result.verdict, Verdict::passed) << all_of(result);
    const Progress progress = workspace.load_progress().progress;
    EXPECT_TRUE(progress.of(lesson.in(Language::cpp)).passed);
    EXPECT_EQ(progress.language_for(all_lessons().back()), Language::java);
    EXPECT_TRUE(std::filesystem::exists(workspace.run_of(lesson)));
}

TEST_F(JavaMishaps, WithoutAJdkItSaysHowToGetOne) {
    Installation bare = built_installation();
    bare.java = "/no/such/jdk/bin/java";
    const CheckResult result = desktop::check_file(bare, lesson, lesson.exercise.solution, {});
    EXPECT_EQ(result.verdict, Verdict::cannot_check);
    EXPECT_THAT(result.message, HasSubstr("./run check 9 --java"));
}

}  // namespace
}  // namespace highwater::course
