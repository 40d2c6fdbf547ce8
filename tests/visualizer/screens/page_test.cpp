// A lesson's page: what it holds back, what stays in sight, and what can be copied.
#include <gmock/gmock.h>
#include <imgui.h>

#include <algorithm>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/embedded/files.hpp"
#include "visualizer/support/reading.hpp"
#include "visualizer/support/runs.hpp"

namespace highwater::test {
namespace {

using BlockKind = text::Block::Kind;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// How far into its run a page may go while the later pages are unanswered.
std::size_t furthest_fair_event(const course::Lesson& lesson, std::size_t index,
                                const trace::Trace& trace) {
    const auto& pages = lesson.chapter.pages;
    std::size_t furthest = trace.events.size();
    for (const course::Page& later : std::span(pages).subspan(index + 1)) {
        if (later.prediction && later.stage.run == pages[index].stage.run) {
            furthest = std::min(furthest, course::locate(later.stage.from, trace));
        }
    }
    return std::max(furthest, course::locate(pages[index].stage.to, trace));
}

TEST(Predictions, NoPagePlaysWhatALaterOneAsks) {
    Sitting sitting({1280, 720});
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        sitting.app().tabs().open<screens::LessonScreen>().open(lesson.name, index + 1);
        sitting.frame(0, "");
        sitting.press("1");
        const playback::Player& player = sitting.player();
        const std::size_t fair = furthest_fair_event(lesson, index, player.run().trace());
        if (fair == player.run().size() || player.cursors().size() == 2) {
            return;
        }
        for (const std::string_view key : {"Space", "Right", "Down", "u", "y", "End", "e", "v"}) {
            sitting.frame(1e6, key);
            sitting.frame(1e6);
            ASSERT_TRUE(sitting.app().tabs().shows<screens::LessonScreen>()) << key;
            ASSERT_LE(player.position(), fair) << key;
        }
        EXPECT_EQ(player.position(), fair);
    });
}

TEST(Predictions, TheFirstPageSaysWhyItWaitsAndPlaysOnceAllAreAnswered) {
    Sitting sitting;
    sitting.press("Space");
    EXPECT_EQ(sitting.player().position(), sitting.player().run().opening());
    EXPECT_THAT(sitting.text(), HasSubstr("a later page asks you to predict"));
    for (const std::string_view key :
         {"PageDown", "1", "PageDown", "1", "PageUp", "PageUp", "Space"}) {
        sitting.press(key);
    }
    EXPECT_EQ(sitting.player().position(), sitting.player().length());
}

TEST(Predictions, APageThatEndsWhereTheNextAsksStillTellsItsLastEvent) {
    Sitting sitting;
    sitting.press("PageDown");
    sitting.press("1");
    const playback::Player& player = sitting.player();
    ASSERT_EQ(player.position(), player.horizon());
    ASSERT_LT(player.horizon(), player.length());
    EXPECT_EQ(player.narration(player.cursor()), player.cursor().narration());
}

/// The parameter is the size of the text.
class Buttons : public testing::TestWithParam<float> {
protected:
    Buttons() { sitting_.app().settings().zoom = GetParam(); }

    void expect_in_sight(const course::Page& page) {
        if (page.prediction) {
            // A label may wrap, and where there is little room its number stands for it.
            const std::string& last = page.prediction->choices.back().label;
            const std::string number = "(" + std::to_string(page.prediction->choices.size()) + ")";
            EXPECT_THAT(sitting_.text(), testing::AnyOf(HasSubstr(last), HasSubstr(number)));
            EXPECT_THAT(sitting_.text(), HasSubstr("PREDICT"));
            return;
        }
        for (const std::string_view label : {"Check", "Hint", "Show my run"}) {
            EXPECT_NO_THROW(static_cast<void>(sitting_.place_of(label)));
        }
    }

    Sitting sitting_{{1280, 720}};
};

INSTANTIATE_TEST_SUITE_P(, Buttons, testing::Values(1.F, 1.3F, 2.F));

TEST_P(Buttons, OfEveryPredictionAndExerciseAreInSight) {
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        const course::Page& page = lesson.chapter.pages[index];
        if (page.prediction || has_block(page, BlockKind::exercise)) {
            sitting_.app().tabs().open<screens::LessonScreen>().open(lesson.name, index + 1);
            sitting_.press(page.shows_solution ? "H" : "");
            expect_in_sight(page);
            EXPECT_THAT(sitting_.flaws(), IsEmpty());
        }
    });
}

TEST(Copying, EveryPagesFirstSnippetIsCopiedByItsButtonAndByTheKey) {
    Sitting sitting({1280, 1600});
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        const course::Page& page = lesson.chapter.pages[index];
        const auto snippet = std::ranges::find(page.blocks, BlockKind::code, &text::Block::kind);
        if (snippet == page.blocks.end() || lesson.number % 5 != 1) {
            return;
        }
        sitting.app().tabs().open<screens::LessonScreen>().open(lesson.name, index + 1);
        sitting.press(page.shows_solution ? "H" : "");
        sitting.press("1");
        const bool is_one_line = std::ranges::count(snippet->code, '\n') == 1;
        const std::string wanted =
            snippet->code.substr(0, snippet->code.size() - (is_one_line ? 1 : 0));
        ImGui::SetClipboardText("");
        sitting.click(sitting.leftmost("Copy"));
        EXPECT_EQ(clipboard(), wanted);
        ImGui::SetClipboardText("");
        sitting.press("Ctrl+C");
        EXPECT_EQ(clipboard(), wanted);
    });
}

TEST(Copying, TheExercisesPath) {
    Sitting sitting;
    open_exercise(sitting, "1");
    sitting.press("f");
    EXPECT_THAT(clipboard(), testing::AllOf(testing::StartsWith(sitting.path("workspace")),
                                            testing::EndsWith("/reply.cpp")));
}

TEST(Copying, ACompilersErrorComesIntoSightAndIsCopiedUnwrapped) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "a sanitizer's tree builds no exercise kit";
#endif
    Sitting sitting({1280, 720});
    const course::Lesson& lesson = course::lesson_numbered(1);
    const course::Workspace workspace(sitting.path("workspace"));
    const std::string line =
        "int number_of_parts_in_the_reply = 1 + no_such_name_anywhere_in_the_file;";
    write_atomically(workspace.prepare(lesson, course::built_installation()).file, line + "\n");
    open_exercise(sitting, "1");
    sitting.frame(0.016, "c");
    sitting.frame(0.016);
    EXPECT_THAT(sitting.text(), HasSubstr("… Stop"));
    sitting.wait_for("Copy result");
    sitting.settle();
    EXPECT_THAT(sitting.flaws(), IsEmpty());
    sitting.click("Copy result");
    EXPECT_THAT(clipboard(), HasSubstr(line));
    ImGui::SetClipboardText("");
    sitting.press("Ctrl+C");
    EXPECT_THAT(clipboard(), HasSubstr(line));
}

/// Moves the focus on until its hint has these words.
void focus_on(Sitting& sitting, std::string_view words, std::string_view key = "Tab") {
    for (int presses = 0; presses < 150; ++presses) {
        sitting.press(key);
        sitting.frame(1);
        if (sitting.floating_text().find(words) != std::string::npos) {
            return;
        }
    }
    FAIL() << words << " is out of the keyboard's reach";
}

TEST(PageByKeyboard, ALinkOpensAndASnippetIsCopied) {
    Sitting sitting({1280, 720});
    open_exercise(sitting, "1");
    sitting.press("F6");
    focus_on(sitting, "README.md#c-for");
    sitting.press("Enter");
    EXPECT_THAT(sitting.text(), HasSubstr("lessons/README.md"));

    sitting.app().tabs().open<screens::LessonScreen>().open("1", 8);
    sitting.press("H");
    focus_on(sitting, "Copy this.");
    sitting.press("Enter");
    const std::string first = clipboard();
    focus_on(sitting, "Copy this.");
    sitting.press("Ctrl+C");
    EXPECT_THAT(first + clipboard(),
                testing::AllOf(HasSubstr("Promise last;"), HasSubstr("writeAndFlush")));
}

TEST(PageByKeyboard, TheStageExplainsItsPartsAndFollowsAMessage) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of("loop write 1000\n"));
    sitting.press("End");
    focus_on(sitting, "Pending", "F6");
    focus_on(sitting, "to follow m1", "Right");
    sitting.press("Enter");
    EXPECT_EQ(sitting.player().followed(), 1U);
}

constexpr std::string_view line_of_an_answer = "tail_entry_ = entry;";

TEST(Answers, AreFoldedOnEveryTabUntilUnfoldedAndAreCopiedAsShown) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of(typical_scenario));
    sitting.app().tabs().open<screens::CompareScreen>().compare_runs(run_of(typical_scenario),
                                                                     run_of(typical_scenario));
    sitting.app().tabs().open<screens::SandboxScreen>().open(
        {"test.scenario", std::string(typical_scenario)}, screens::SandboxScreen::Origin::copy);
    sitting.switch_to(Tab::races);
    sitting.press("f");
    sitting.app().tabs().open<screens::LiveScreen>().connect({}, 1 << 20);
    sitting.wait_until([&] {
        return sitting.player().run().journey_of(1).size() > 20 ||
               !sitting.player().run().has_beginning();
    });
    sitting.press("f");
    for (const Tab tab : {Tab::live, Tab::races, Tab::sandbox, Tab::compare, Tab::trace}) {
        SCOPED_TRACE(static_cast<int>(tab));
        sitting.switch_to(tab);
        sitting.press(tab == Tab::compare ? "s" : tab == Tab::races ? "A" : "");
        const playback::Run& run = sitting.player().run();
        const auto in_add_message =
            std::ranges::find_if(run.trace().events, [&](const auto& event) {
                return event.kind == trace::EventKind::tail_entry_set && event.values[0] != 0;
            });
        ASSERT_NE(in_add_message, run.trace().events.end());
        sitting.player().seek(sitting.player().position_of(
            0, static_cast<std::size_t>(in_add_message - run.trace().events.begin()) + 1));
        sitting.press("C");
        EXPECT_THAT(sitting.text(), HasSubstr("Folded: you write this in lesson 2."));
        EXPECT_THAT(sitting.text(), Not(HasSubstr(line_of_an_answer)));
        EXPECT_EQ(clipboard(), read_file(course::lesson_numbered(2).exercise.starter));
        tab == Tab::trace ? sitting.click("Unfold") : sitting.press("X");
        EXPECT_THAT(sitting.text(), HasSubstr(line_of_an_answer));
        sitting.click("Copy");
        EXPECT_EQ(clipboard(), embedded::find(course::lesson_numbered(2).exercise.replaces));
    }
}

TEST(Answers, UnfoldOnOtherTabsOnceTheSolutionIsShown) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of(typical_scenario));
    sitting.player().seek(position_of(sitting.player().run(), trace::EventKind::tail_entry_set));
    sitting.settle();
    ASSERT_THAT(sitting.text(), Not(HasSubstr(line_of_an_answer)));
    open_exercise(sitting, "2");
    for (const std::string_view key : {"h", "h", "h", "H"}) {
        sitting.press(key);
    }
    sitting.switch_to(Tab::trace);
    sitting.settle();
    EXPECT_THAT(sitting.text(), HasSubstr(line_of_an_answer));
}

TEST(Answers, AThreadsCardInARaceDoesNotQuoteOne) {
    Sitting sitting;
    sitting.switch_to(Tab::races);
    bool was_in_an_answer = false;
    for (int turn = 0; turn < 6; ++turn) {
        sitting.press("2");
        const std::string text = sitting.text();
        const std::string lanes = text.substr(text.find("A worker finds"));
        if (lanes.find("outbound_water_marks.cpp:") != std::string::npos) {
            was_in_an_answer = true;
            EXPECT_THAT(lanes, HasSubstr("Folded: you write this in lesson 3."));
        }
    }
    EXPECT_TRUE(was_in_an_answer);
}

}  // namespace
}  // namespace highwater::test
