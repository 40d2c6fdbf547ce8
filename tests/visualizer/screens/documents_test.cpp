#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>

#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Documents : public testing::Test {
protected:
    Documents() {
        write_atomically(file_, "loop write 5\n");
        sitting_.drop(file_);
    }
    [[nodiscard]] std::string script() {
        return sitting_.app().tabs().find<screens::SandboxScreen>().scenario().text;
    }
    void answer_dialog(std::string_view key, std::string_view name) {
        sitting_.press(key);
        sitting_.type(sitting_.path(name));
        sitting_.press("Enter");
    }
    void restart() {
        sitting_.restart();
        sitting_.click("Sandbox");
    }

    Sitting sitting_;
    std::string file_ = sitting_.path("mine.scenario");
};

TEST_F(Documents, ANameIsSavedWithItsExtensionAndOpenedWithout) {
    for (const auto& [typed, saved] : {std::pair{"my run", "my run.scenario"},
                                       {"4.1.48", "4.1.48.scenario"},
                                       {"dot.", "dot.scenario"},
                                       {"水位 ", "水位.scenario"},
                                       {"whole.scenario", "whole.scenario"}}) {
        answer_dialog("S", typed);
        EXPECT_TRUE(holds(sitting_.path(saved), script())) << typed;
    }
    answer_dialog("Ctrl+E", "my run");
    EXPECT_TRUE(playback::is_trace_file(sitting_.path("my run.hwtrace")));
    answer_dialog("Ctrl+O", "4.1.48");
    EXPECT_EQ(sitting_.app().tabs().find<screens::SandboxScreen>().scenario().file,
              sitting_.path("4.1.48.scenario"));
}

TEST_F(Documents, TheQuestionIsAboutTheFinalName) {
    write_atomically(sitting_.path("taken.scenario"), "precious");
    answer_dialog("S", "taken");
    EXPECT_THAT(sitting_.text(), HasSubstr("taken.scenario exists already"));
    EXPECT_EQ(read_file(sitting_.path("taken.scenario")), "precious");
    sitting_.press("Enter");
    EXPECT_EQ(read_file(sitting_.path("taken.scenario")), script());

    write_atomically(sitting_.path("bare"), "precious");
    answer_dialog("S", "bare");
    EXPECT_EQ(read_file(sitting_.path("bare")), "precious");
    EXPECT_EQ(read_file(sitting_.path("bare.scenario")), script());
}

TEST_F(Documents, UnsavedEditsComeBackUnderTheirNameUntilTheyAreSaved) {
    sitting_.press("f");
    for (int time = 0; time < 2; ++time) {
        restart();
        EXPECT_THAT(sitting_.text(),
                    AllOf(HasSubstr("mine •"), HasSubstr("unsaved edits to mine.scenario")));
    }
    EXPECT_EQ(read_file(file_), "loop write 5\n");
    sitting_.press("Ctrl+S");
    EXPECT_EQ(read_file(file_), "loop write 5\nloop flush\n");
    EXPECT_TRUE(fs::is_empty(sitting_.path("state/drafts")));
}

TEST_F(Documents, OpeningTheFileBringsItsEditsBackAndUndoDropsThem) {
    sitting_.press("f");
    sitting_.press("Ctrl+N");
    sitting_.press("w");
    restart();
    EXPECT_THAT(sitting_.text(), HasSubstr("sandbox •"));
    sitting_.drop(file_);
    EXPECT_EQ(script(), "loop write 5\nloop flush\n");
    sitting_.press("Ctrl+Z");
    EXPECT_EQ(script(), "loop write 5\n");
    EXPECT_THAT(sitting_.text(), Not(HasSubstr("•")));
}

TEST_F(Documents, AFileThatChangedMeanwhileIsNotHiddenByItsDraft) {
    sitting_.press("f");
    sitting_.app().remember();
    write_atomically(file_, "# newer\n");
    fs::last_write_time(file_, fs::last_write_time(file_) + std::chrono::minutes(1));
    restart();
    EXPECT_THAT(sitting_.text(), HasSubstr("the file has changed since"));
    sitting_.drop(file_);
    EXPECT_EQ(script(), "# newer\n");
}

TEST_F(Documents, ADraftWithNoRecordOfItsOriginOpens) {
    write_atomically(sitting_.path("state/drafts/draft-2.scenario"), "loop close\n");
    restart();
    EXPECT_EQ(script(), "loop close\n");
    EXPECT_THAT(sitting_.text(), HasSubstr("draft-2 •"));
}

TEST_F(Documents, RedoLastsUntilTheNextEdit) {
    for (const std::string_view key : {"f", "r", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"}) {
        sitting_.press(key);
    }
    EXPECT_EQ(script(), "loop write 5\nloop flush\n");
    for (const std::string_view key : {"End", "t", "Ctrl+Shift+Z"}) {
        sitting_.press(key);
    }
    EXPECT_EQ(script(), "loop write 5\nloop flush\nloop task\n");
}

TEST_F(Documents, AllErrorsAreShownAtOnceAndThenTheWarnings) {
    sitting_.app().tabs().open<screens::SandboxScreen>().open(
        {"a.scenario", "loop flsuh\nloop flush\nsndbuf many\n"},
        screens::SandboxScreen::Origin::copy);
    sitting_.settle();
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("Line 1: "), HasSubstr("Line 3: ")));
    EXPECT_THAT(sitting_.flaws(), testing::IsEmpty());
    sitting_.click("Copy");
    EXPECT_THAT(sitting_.clipboard(), testing::MatchesRegex("Line 1: .*flsuh.*\nLine 3: .*"));

    sitting_.app().tabs().open<screens::SandboxScreen>().open(
        {"a.scenario", "loop write 5\non done m7 flush\n"}, screens::SandboxScreen::Origin::copy);
    sitting_.settle();
    EXPECT_EQ(sitting_.app().theatre().problem(), "");
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("Line 2: "), Not(HasSubstr("Line 1: "))));
}

TEST_F(Documents, OneThatOpensWithErrorsShowsNoSettingsOfAnother) {
    EXPECT_THAT(sitting_.text(), HasSubstr("spin count"));
    sitting_.app().tabs().open<screens::SandboxScreen>().open(
        {"a.scenario", "spin 3\nloop flsuh\n"}, screens::SandboxScreen::Origin::copy);
    sitting_.settle();
    EXPECT_THAT(sitting_.text(), AllOf(Not(HasSubstr("spin count")), HasSubstr("are mended")));
}

TEST_F(Documents, TypingGoesOnAsANoticeComesAndGoes) {
    sitting_.resize({1280, 720});
    sitting_.press("e");
    sitting_.type("#");
    sitting_.press("Ctrl+S");
    sitting_.type("wf");
    EXPECT_EQ(script(), "#wfloop write 5\n");
}

TEST_F(Documents, TheTextIsCopiedAndPasted) {
    sitting_.press("Ctrl+C");
    EXPECT_EQ(sitting_.clipboard(), "loop write 5\n");
    sitting_.press("Ctrl+V");
    EXPECT_EQ(script(), "loop write 5\nloop write 5\n");
}

}  // namespace
}  // namespace highwater::test
