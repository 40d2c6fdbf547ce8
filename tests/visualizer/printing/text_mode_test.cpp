// Reads every lesson as a terminal shows it.
#include <gmock/gmock.h>

#include <algorithm>
#include <regex>
#include <sstream>

#include "highwater/races/catalogue.hpp"
#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/course/cue_reader.hpp"
#include "visualizer/desktop/system/disk.hpp"
#include "visualizer/printing/lesson_reader.hpp"
#include "visualizer/printing/outcome_table.hpp"
#include "visualizer/text/columns.hpp"

namespace highwater::course {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class TextMode : public testing::Test {
protected:
    [[nodiscard]] std::string text_of(const Lesson& lesson, std::size_t width = 100) const {
        classroom.workspace.update_progress(lesson, [](auto& one) { one.passed = true; });
        std::ostringstream text;
        printing::read_lesson(classroom, lesson, {text, text::Terminal(false, width)}, nullptr);
        return text.str();
    }

    [[nodiscard]] std::string page_of(std::string_view lesson, const std::string& title) const {
        const std::string text = text_of(classroom.lesson(lesson));
        return std::string(before(after(text, "== " + title).value(), "\n== "));
    }

    desktop::TemporaryFolder temporary;
    Classroom classroom{built_installation(), all_lessons(), Workspace(temporary.path() / "work")};
};

class EveryLessonAsText : public TextMode, public testing::WithParamInterface<std::size_t> {
protected:
    const Lesson& lesson = classroom.lessons.at(GetParam());
};

TEST_P(EveryLessonAsText, AssumesNoWindowAndGivesOnlyRealCommands) {
    const std::string text = text_of(lesson);
    const std::regex of_the_window(R"(\b(the stage|this stage|gauge|watch |click|step through))",
                                   std::regex::icase);
    for (const std::string_view line : split(text, '\n')) {
        EXPECT_FALSE(std::regex_search(line.begin(), line.end(), of_the_window)) << line;
    }
    EXPECT_THAT(text, Not(HasSubstr("./run ")));
    EXPECT_THAT(text, HasSubstr(classroom.command("check " + std::to_string(lesson.number))));
    EXPECT_THAT(std::string(before(after(text, "\nExercise: ").value(), "\n== ")),
                Not(HasSubstr("  Step ")));
}

TEST_P(EveryLessonAsText, FitsANarrowTerminalButForWhatIsToBeCopied) {
    constexpr std::size_t width = 50;
    const std::string source = read_file(lesson.folder / "README.md");
    const std::string text = text_of(lesson, width);
    const std::vector<std::string_view> lines = split(text, '\n');
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = lines[index];
        const bool is_quoted = line.starts_with("    ") && after(source, trimmed(line));
        const bool is_whole = after(line, "/") || trimmed(line).starts_with('`');
        EXPECT_TRUE(text::display_width(line) <= width || is_quoted || is_whole) << line;
        if (line.starts_with("  Later in step")) {
            EXPECT_THAT(std::string(lines[index - 1]), ContainsRegex("(sent|tasks) [0-9,]+$"))
                << "a step is taken up halfway, with no word of where things stand";
        }
    }
}

TEST_P(EveryLessonAsText, TheTableOfTwoRunsShowsHowTheyDiffer) {
    for (const Page& page : lesson.chapter.pages) {
        if (!page.stage.beside.empty()) {
            const Block table = printing::outcome_table(record_run(lesson, page.stage.run),
                                                        record_run(lesson, page.stage.beside));
            // The first two rows only name the runs and their releases.
            EXPECT_TRUE(std::any_of(table.rows.begin() + 2, table.rows.end(), [](const auto& row) {
                return row[1] != row[2];
            })) << page.title;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Course, EveryLessonAsText,
                         testing::Range<std::size_t>(0, all_lessons().size()));

TEST_F(TextMode, ARunThatHasDoneNothingYetOpensWithAWholeStep) {
    EXPECT_THAT(page_of("9", "One silent peer"), HasSubstr("\n\n  Step 1: a client connects"));
}

TEST_F(TextMode, ALongStepKeepsWhereSomethingChanges) {
    EXPECT_THAT(page_of("9", "One silent peer"),
                ContainsRegex("takes only 96.*OP_WRITE is set.*unwritable.*events like those"));
    EXPECT_THAT(page_of("10", "A call inside a call"), HasSubstr("m6 now costs 3,000"));
}

TEST_F(TextMode, ALongRunKeepsWhereSomethingChanges) {
    EXPECT_THAT(page_of("6", "The same filter"),
                ContainsRegex("reuses WriteTask #1.*does not keep WriteTask #1:.*"
                              "#2 is allocated.*are like those above.*The second run"));
    EXPECT_THAT(page_of("16", "The window"), HasSubstr("signals while nobody is waiting"));
    EXPECT_THAT(page_of("12", "The wrong reply"), HasSubstr("The promise of m1 succeeds"));
}

TEST_F(TextMode, WhatLessonTwelveRepairsIsTheOrder) {
    const std::string page = page_of("12", "One road for all");
    EXPECT_THAT(page, ContainsRegex("Order sent +m2, m1 +m1, m2\n"));
    EXPECT_THAT(page, ContainsRegex("Sent first +m2, the PING +m1"));
}

TEST_F(TextMode, LessonSixteenTeachesTheNotationOfItsExercise) {
    const std::string page = page_of("16", "Make it hang");
    EXPECT_THAT(page, HasSubstr(R"(--replay '{"worker", "queues a task"}')"));
    EXPECT_THAT(page, Not(ContainsRegex("worker:[0-9]")));
}

TEST(Cues, TheSameOnesHangTheExplorersProgramAndTheExercises) {
    const std::string cues = R"({"worker", "takes the lock"}, {"loop"}, {"peer"}, {"loop"})";
    for (const sim::Program& program :
         {sim::Program(races::lost_wakeup),
          lessons::proxy::program(lessons::proxy::FlushingGate::make, {})}) {
        const sim::Schedule turns = read_schedule(cues, program, netty_4_1_48);
        EXPECT_EQ(replay(program, turns).outcome.finding.value().kind,
                  sim::FindingKind::lost_wakeup);
        EXPECT_EQ(read_schedule(" {" + cues + "};", program, netty_4_1_48), turns);
        EXPECT_EQ(read_schedule(sim::to_text(turns), program, netty_4_1_48), turns);
    }
}

TEST(Cues, AMistakeGetsItsCause) {
    for (const auto& [cues, cause] : std::vector<std::pair<std::string, std::string>>{
             {"{worker}", R"(cues read {"worker")"},
             {R"({"worker", 3})", "cues read"},
             {R"({"worker"} {"loop"})", "cues read"},
             {R"({"worker:3"})", "no thread called"},
             {R"({"worker", "take the lock"})", R"(never comes to "take the lock")"}}) {
        const std::string& text = cues;
        EXPECT_THAT([&] { std::ignore = read_schedule(text, races::lost_wakeup, netty_4_1_48); },
                    testing::ThrowsMessage<std::invalid_argument>(HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace highwater::course
