#include <gmock/gmock.h>

#include <stdexcept>

#include "highwater/sim/explorer.hpp"
#include "visualizer/playback/race_game.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using playback::RaceGame;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const races::Race& lost_wakeup() { return races::named("lost-wakeup"); }

sim::Outcome bad_ending() {
    return sim::explore(lost_wakeup().program, {}).failure.value().outcome;
}

TEST(RaceGame, HasAStepForEachTurn) {
    RaceGame game(lost_wakeup());
    for (const std::string& thread : bad_ending().schedule()) {
        const std::size_t turns = game.schedule().size();
        EXPECT_FALSE(game.after(turns).outcome.has_ended);
        game = game.with_turn(turns, thread);
        ASSERT_EQ(game.run()->timeline().snapshot_after(game.run()->size()).step, turns + 1);
    }
    EXPECT_EQ(game.after(game.schedule().size()).outcome.finding.value().kind,
              sim::FindingKind::lost_wakeup);
}

TEST(RaceGame, LooksBackWithoutLosingTurns) {
    RaceGame game(lost_wakeup(), bad_ending().schedule());
    const std::size_t turns = game.schedule().size();
    EXPECT_EQ(game.after(2).outcome.turns.size(), 2U);
    EXPECT_EQ(game.after(turns + 5).outcome.turns.size(), turns);
}

TEST(RaceGame, ATurnAfterRewindingReplacesAllThatCameLater) {
    const RaceGame game(lost_wakeup(), bad_ending().schedule());
    const std::string& first = game.schedule().front();
    EXPECT_THAT(game.with_turn(0, first).schedule(), ElementsAre(first));
    EXPECT_THAT(game.cut_to(1).schedule(), ElementsAre(first));
}

TEST(RaceGame, AThreadRunsOnUntilItCannot) {
    const sim::Outcome ending = bad_ending();
    const std::string first = ending.schedule().front();
    RaceGame game = RaceGame(lost_wakeup()).with_run(0, first);
    EXPECT_GT(game.schedule().size(), 1U);
    EXPECT_THAT(game.schedule(), testing::Each(first));
    EXPECT_NE(game.after(game.schedule().size()).outcome.lanes.at(ending.turns[0].thread).status,
              sim::Lane::Status::ready);
}

TEST(RaceGame, RefusesAThreadThatCannotGo) {
    EXPECT_THROW(RaceGame(lost_wakeup(), {"nobody"}), std::invalid_argument);
}

class Races : public testing::Test {
protected:
    Races() {
        sitting_.app().tabs().open<screens::RacesScreen>().open(
            playback::RaceGame(races::named("lost-wakeup")), [this] { ++times_found_; });
        sitting_.settle();
    }
    [[nodiscard]] std::size_t turns() { return sitting_.player().cursor().snapshot().step; }

    int times_found_ = 0;
    Sitting sitting_{{1280, 720}};
};

TEST_F(Races, TheReaderCanMakeItHangAndUndoThat) {
    const sim::Outcome ending = bad_ending();
    for (const sim::Turn& turn : ending.turns) {
        sitting_.press(std::to_string(turn.thread + 1));
        ASSERT_THAT(sitting_.flaws(), IsEmpty()) << "turn " << turns();
    }
    const std::string verdict = std::string(name_of(ending.finding.value().kind)) + ":";
    EXPECT_THAT(sitting_.text(), HasSubstr(verdict));
    EXPECT_EQ(times_found_, 1);

    sitting_.click("Undo");
    EXPECT_EQ(turns(), ending.turns.size() - 1);
    EXPECT_THAT(sitting_.text(), Not(HasSubstr(verdict)));
    sitting_.click("Restart");
    EXPECT_EQ(turns(), 0U);
}

TEST_F(Races, TheExplorersScheduleEarnsNoCredit) {
    const sim::Outcome ending = bad_ending();
    sitting_.click("Find it for me");
    EXPECT_EQ(turns(), ending.turns.size());
    sitting_.click("Undo");
    sitting_.press(std::to_string(ending.turns.back().thread + 1));
    EXPECT_EQ(turns(), ending.turns.size());
    EXPECT_EQ(times_found_, 0);
}

TEST_F(Races, AHungWorkerWaitsOnItsLaneItsCardAndTheLineUnderTheStage) {
    sitting_.click("Find it for me");
    const std::string text = sitting_.text();
    EXPECT_THAT(text,
                testing::AllOf(HasSubstr("worker waits for a signal"), Not(HasSubstr("idle"))));
    const auto place = text.find("waiting_worker.cpp:");
    ASSERT_NE(place, std::string::npos);
    const std::string line = text.substr(place, text.find(' ', place) - place);
    EXPECT_THAT(text, testing::ContainsRegex(line + " [^:]*wait.* " + line + " [^:]*wait"));
}

TEST_F(Races, NoCardLineOrCallStackShowsTheSimulatorOrATraceCall) {
    const sim::Outcome ending = bad_ending();
    for (const sim::Turn& turn : ending.turns) {
        sitting_.press(std::to_string(turn.thread + 1));
        EXPECT_THAT(
            sitting_.text(),
            Not(testing::ContainsRegex("trace|(world|scheduler|stepped_loop|sync)\\.[ch]pp")));
    }
    sitting_.press("s");
    for (std::size_t position = 0; position <= sitting_.player().length(); ++position) {
        sitting_.player().seek(position);
        sitting_.settle();
        const std::string text = sitting_.text();
        const std::size_t from = text.find("CALL STACK");
        EXPECT_THAT(text.substr(from, text.find("EVENTS", from) - from),
                    Not(testing::ContainsRegex("[Tt]race|World|Stepped|Scheduler|Mutex")));
    }
}

TEST_F(Races, TheLineUnderTheStageKeepsAnUnsolvedExerciseFolded) {
    sitting_.click("Find it for me");
    sitting_.player().seek(position_of(sitting_.player().run(), trace::EventKind::tail_entry_set));
    sitting_.settle();
    EXPECT_THAT(sitting_.text(),
                testing::AllOf(HasSubstr("add_message Folded: you write this in lesson 2"),
                               Not(HasSubstr("tail_entry_ = "))));
}

TEST_F(Races, EveryProgramFits) {
    for (std::size_t count = 0; count < races::all().size(); ++count) {
        for (const std::string_view key : {"p", "1", "r", "2", "r"}) {
            sitting_.press(key);
            EXPECT_THAT(sitting_.flaws(), IsEmpty()) << "program " << count << ", after " << key;
        }
    }
}

}  // namespace
}  // namespace highwater::test
