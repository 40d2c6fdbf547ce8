#include "visualizer/playback/source_guide.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "highwater/sim/explorer.hpp"
#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/embedded/source_lines.hpp"
#include "visualizer/playback/race_game.hpp"
#include "visualizer/support/runs.hpp"

namespace highwater::playback {
namespace {

using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using SourceRole = SourceLine::Role;

std::string code_of(const SourceLine& line) {
    if (line.script) {
        return embedded::statement_at(line.script->text,
                                      line.place.line + 1 - line.script->first_line);
    }
    const embedded::CodeFile* file = embedded::find_code(line.place.file);
    return file != nullptr ? embedded::statement_at(file->text, line.place.line) : "";
}

void expect_only_lines_that_matter(const playback::Run& run) {
    SourceGuide guide;
    std::set<std::pair<std::string, std::size_t>> seen;
    for (std::size_t position = 0; position <= run.size(); ++position) {
        const SourceLine line = guide.line_at(run, position);
        ASSERT_NE(line.role, SourceRole::none) << position;
        EXPECT_TRUE(line.role != SourceRole::start || position <= run.opening()) << position;
        if (!seen.emplace(line.place.file, line.place.line).second) {
            continue;
        }
        SCOPED_TRACE(line.place.file + ":" + std::to_string(line.place.line));
        EXPECT_NE(line.role, SourceRole::unplaced);
        EXPECT_THAT(line.place.file,
                    Not(AnyOf(HasSubstr("/sim/"), HasSubstr("/scenario/"), HasSubstr("/trace"),
                              HasSubstr("/harness/"), HasSubstr("lessons/programs/"))));
        EXPECT_THAT(code_of(line), Not(AnyOf("", HasSubstr("trace"), StartsWith("//"),
                                             StartsWith("#"), StartsWith("}"))));
    }
}

TEST(SourceGuide, EveryEventOfEveryLessonHasALineThatMatters) {
    for (const course::Lesson& lesson : course::all_lessons()) {
        std::set<std::string> runs;
        for (const course::Page& page : lesson.chapter.pages) {
            runs.insert({page.stage.run, page.stage.beside});
        }
        runs.erase("");
        ASSERT_FALSE(runs.empty());
        for (const std::string& name : runs) {
            SCOPED_TRACE(lesson.name + "/" + name);
            expect_only_lines_that_matter(name.ends_with(".scenario")
                                              ? *record({name, read_file(lesson.folder / name)})
                                              : *share(course::record_run(lesson, name)));
        }
    }
}

/// Under a schedule that it loses, or else under one in which each thread runs while it can.
RaceGame played_out(const races::Race& race) {
    if (!race.name.ends_with("-fixed")) {
        return RaceGame(race, sim::explore(race.program, {}).failure.value().outcome.schedule());
    }
    for (RaceGame game(race);;) {
        const std::size_t turns = game.schedule().size();
        const sim::Outcome outcome = game.after(turns).outcome;
        if (outcome.has_ended) {
            return game;
        }
        game = game.with_run(
            turns,
            std::ranges::find(outcome.lanes, sim::Lane::Status::ready, &sim::Lane::status)->thread);
    }
}

TEST(SourceGuide, EveryEventOfEveryRaceHasALineThatMatters) {
    for (const races::Race& race : races::all()) {
        SCOPED_TRACE(race.name);
        expect_only_lines_that_matter(*played_out(race).run());
    }
}

std::string code_at(const playback::Run& run, trace::EventKind kind) {
    return code_of(SourceGuide().line_at(run, test::position_of(run, kind)));
}

TEST(SourceGuide, TheSimulatorsEventHasTheScenariosLine) {
    const SharedRun run =
        test::run_of("# A comment.\n\nloop write 100\nloop flush\npeer read 60\n");
    EXPECT_EQ(code_at(*run, trace::EventKind::peer_read), "peer read 60");
    EXPECT_EQ(code_of(SourceGuide().line_at(*run, 0)), "loop write 100");
}

TEST(SourceGuide, ThePortsEventHasTheStatementThatDoesTheWork) {
    const SharedRun run = test::run_of(test::typical_scenario);
    EXPECT_THAT(code_at(*run, trace::EventKind::tail_entry_set), StartsWith("tail_entry_ = "));
    EXPECT_THAT(code_at(*run, trace::EventKind::socket_sent), HasSubstr("socket_.write("));
    EXPECT_THAT(code_at(*run, trace::EventKind::task_queued), HasSubstr("executor.offer("));
    EXPECT_THAT(code_at(*run, trace::EventKind::pool_taken), HasSubstr("get()"));
    EXPECT_THAT(code_at(*run, trace::EventKind::pool_returned), HasSubstr("recycle("));
    EXPECT_THAT(code_at(*test::run_of("app flush\n"), trace::EventKind::task_queued),
                HasSubstr("offer(task"));
    EXPECT_THAT(code_at(*test::run_of("app write 1\n", "4.2.7"), trace::EventKind::pool_filtered),
                HasSubstr(">= ratio_"));
}

TEST(SourceGuide, AHungWorkerStandsAtItsOwnWait) {
    const SharedRun run = played_out(races::named("lost-wakeup")).run();
    const SourceLine line =
        SourceGuide().line_at(*run, test::position_of(*run, trace::EventKind::wait_began));
    EXPECT_THAT(line.place.file, StartsWith("core/highwater/races/"));
    EXPECT_THAT(code_of(line), HasSubstr(".wait("));
    EXPECT_EQ(code_of(SourceGuide().line_at(*run, run->size())), code_of(line));
}

TEST(SourceGuide, AStatementIsJoinedWithTheLinesThatContinueIt) {
    constexpr std::string_view source = "  send(\n      one,\n      two);\n  stop();";
    EXPECT_EQ(embedded::statement_at(source, 1), "send(one, two);");
    EXPECT_EQ(embedded::statement_at(source, 4), "stop();");
    EXPECT_EQ(embedded::statement_at(source, 0), "");
    EXPECT_EQ(embedded::statement_at(source, 5), "");
}

}  // namespace
}  // namespace highwater::playback
