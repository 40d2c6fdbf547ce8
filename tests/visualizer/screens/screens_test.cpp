#include <gmock/gmock.h>

#include <algorithm>

#include "lessons/programs/programs.hpp"
#include "lessons/support/course_under_test.hpp"
#include "support/random_scenario.hpp"
#include "visualizer/embedded/source_lines.hpp"
#include "visualizer/playback/race_game.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Display {
    const char* name;
    layout::Point pixels;
    float scale;

    friend void PrintTo(const Display& display, std::ostream* out) { *out << display.name; }
};

class Layout : public testing::TestWithParam<Display> {
protected:
    Sitting sitting_{GetParam().pixels, GetParam().scale};
};

INSTANTIATE_TEST_SUITE_P(, Layout,
                         testing::Values(Display{"Small", {1280, 720}, 1},
                                         Display{"Usual", {1600, 900}, 1},
                                         Display{"Doubled", {2560, 1440}, 2},
                                         Display{"FourK", {3840, 2160}, 1}),
                         testing::PrintToStringParamName());

TEST_P(Layout, EveryPageOfEveryLessonFits) {
    for (const course::Lesson& lesson : course::all_lessons()) {
        for (std::size_t page = 1; page <= lesson.chapter.pages.size(); ++page) {
            sitting_.app().tabs().open<screens::LessonScreen>().open(lesson.name, page);
            sitting_.press("1");
            ASSERT_EQ(sitting_.app().theatre().problem(), "");
            EXPECT_THAT(sitting_.flaws(), IsEmpty()) << lesson.name << ", page " << page;
        }
    }
}

TEST_P(Layout, EveryTabFitsWithAnEmptyATypicalAndALongRun) {
    for (const std::string_view text :
         {std::string_view(), typical_scenario,
          std::string_view(
              "sndbuf 50\nloop write 100 x1100\nloop flush\napp write 1000000 x20\n")}) {
        sitting_.app().tabs().open<screens::TraceScreen>().show(run_of(text));
        sitting_.app().tabs().open<screens::SandboxScreen>().open(
            {"test.scenario", std::string(text)}, screens::SandboxScreen::Origin::copy);
        sitting_.app().tabs().open<screens::CompareScreen>().compare_releases(
            sitting_.app().tabs().find<screens::SandboxScreen>().scenario(), "4.0.29", "4.1.48");
        for (const Tab tab : {Tab::sandbox, Tab::compare, Tab::trace}) {
            sitting_.switch_to(tab);
            sitting_.settle();
            for (const std::string_view key : {"End", "Y", "m", "s", "U", "?", "Escape", "m"}) {
                sitting_.press(key);
                EXPECT_THAT(sitting_.flaws(), IsEmpty())
                    << "tab " << static_cast<int>(tab) << ", after " << key;
            }
        }
    }
}

TEST_P(Layout, LiveAndRacesFit) {
    for (const Tab tab : {Tab::live, Tab::races}) {
        sitting_.switch_to(tab);
        for (const std::string_view key : {"", "c", "f", "End", "s"}) {
            sitting_.press(key);
            EXPECT_THAT(sitting_.flaws(), IsEmpty())
                << "tab " << static_cast<int>(tab) << ", after " << key;
        }
    }
}

TEST_P(Layout, TheSheetShowsEveryKey) {
    sitting_.press("?");
    for (const text::keys::Section& section : text::keys::sheet) {
        for (const text::keys::Key& key : section.keys) {
            EXPECT_THAT(sitting_.text(), HasSubstr(key.purpose));
        }
    }
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
}

TEST(Window, AUsersTextStaysText) {
    const std::string odd = "%s%n##{}";
    Sitting sitting;
    const auto shows = [&](const std::string& words) {
        EXPECT_THAT(sitting.text(), HasSubstr(words));
    };
    trace::Trace trace = run_of("app write 10\n")->trace();
    trace.header = {"title " + odd, odd};
    std::ranges::replace(trace.tables.names, std::string("app"), odd);
    std::ranges::replace(trace.tables.names, std::string("app write 10"), "step " + odd);
    const playback::SharedRun run = playback::share(trace);
    sitting.app().tabs().open<screens::TraceScreen>().show(run);
    sitting.press("End");
    shows("title " + odd);
    shows("Netty " + odd);
    shows("step " + odd);
    sitting.hover(odd);
    EXPECT_THAT(sitting.floating_text(), HasSubstr(odd));
    sitting.app().tabs().open<screens::CompareScreen>().compare_runs(run, run);
    sitting.settle();
    shows("title " + odd);

    const std::string file = sitting.path(odd + ".scenario");
    write_atomically(file, "loop " + odd + "\n");
    sitting.switch_to(Tab::sandbox);
    sitting.drop(file);
    EXPECT_NO_THROW(static_cast<void>(sitting.place_of(odd)));
    shows(R"(found "%s%n")");  // The rest is a comment.
    sitting.press("S");
    sitting.click(odd + ".scenario");
    sitting.click("Replace");
    shows("/" + odd + ".scenario");
}

TEST(Window, RestsWhenPausedAndDrawsWhilePlaying) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of(typical_scenario));
    sitting.settle();
    EXPECT_FALSE(sitting.frame(0.016));
    EXPECT_TRUE(sitting.frame(0.016, "Right"));
    EXPECT_FALSE(sitting.frame(1));
    sitting.frame(0.016, "Space");
    EXPECT_TRUE(sitting.frame(1));
}

TEST(Window, SurvivesAnyTrace) {
    Sitting sitting({1280, 720});
    sitting.app().tabs().open<screens::TraceScreen>().show(nonsense_run(3));
    while (sitting.player().position() < sitting.player().length()) {
        sitting.frame(0.1, "Right");
    }
    sitting.app().tabs().open<screens::CompareScreen>().compare_runs(nonsense_run(4),
                                                                     nonsense_run(5));
    sitting.settle();
    sitting.press("End");
    EXPECT_EQ(sitting.player().cursors()[1].position(), 300U);
}

TEST(Window, RemembersItsSettings) {
    Sitting sitting;
    sitting.press("Ctrl+T");
    sitting.drag({412, 300}, {512, 300});
    sitting.press("Ctrl+=");
    const screens::Settings chosen = sitting.app().settings();
    EXPECT_EQ(chosen.theme, layout::Theme::light);
    EXPECT_EQ(chosen.panes.side_width, 500);
    EXPECT_GT(chosen.zoom, 1);
    sitting.restart();
    EXPECT_EQ(sitting.app().settings(), chosen);
}

TEST(Window, LeavesANewerVersionsSettingsAlone) {
    const desktop::TemporaryFolder folder;
    const std::string newer = R"({"version": 2, "theme": "light"})";
    write_atomically(folder.path() / "settings.json", newer);
    EXPECT_EQ(screens::load_settings(folder.path()), screens::Settings{});
    screens::save_settings(folder.path(), {});
    EXPECT_EQ(read_file(folder.path() / "settings.json"), newer);
}

TEST(Window, ExplainsWhatIsHoveredAndFollowsWhatIsClicked) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of("loop write 1000 x2\n"));
    sitting.press("End");
    sitting.hover("m2");
    EXPECT_THAT(sitting.text(), HasSubstr("1,000 for the message + 96 for the entry = 1,096"));
    sitting.click("m2");
    EXPECT_EQ(sitting.player().followed(), 2U);
    EXPECT_THAT(sitting.text(), Not(HasSubstr("m1 charged")));
}

TEST(Window, ShowsTheLineThatMadeTheEvent) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of("loop write 1000\n"));
    sitting.press("/");
    sitting.type("tail_entry");
    sitting.press("Escape");
    sitting.click("tail_entry = m1");
    sitting.press("X");
    EXPECT_EQ(sitting.player().cursor().event()->kind, trace::EventKind::tail_entry_set);
    EXPECT_THAT(sitting.text(), HasSubstr("In Netty: ChannelOutboundBuffer.addMessage"));
    EXPECT_THAT(sitting.text(), HasSubstr("tail_entry_ = entry;"));
}

TEST(Window, SaysThatTheLinesOfAnotherVersionsTraceAreUnknown) {
    Sitting sitting;
    sitting.drop(HIGHWATER_SOURCE_DIR "/tests/fixtures/version-1/run.hwtrace");
    sitting.press("/");
    sitting.type("tail_entry");
    sitting.press("Escape");
    sitting.click("tail_entry = m1");
    EXPECT_THAT(sitting.text(), HasSubstr("Line unknown"));
}

TEST(Window, KnowsTheLinesOfEveryRunThatItRecords) {
    for (const Release* release : all_releases) {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const auto run = run_of(test::random_scenario(seed), release->name);
            EXPECT_TRUE(embedded::has_these_lines(run->trace().tables)) << seed;
        }
    }
    for (const std::string_view name : lessons::program_names()) {
        EXPECT_TRUE(embedded::has_these_lines(lessons::record_program(name).value().tables))
            << name;
    }
    for (const races::Race& race : races::all()) {
        EXPECT_TRUE(embedded::has_these_lines(playback::RaceGame(race).run()->trace().tables));
    }
}

TEST(Window, ScrubsOnTheTimeline) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(run_of(typical_scenario));
    sitting.settle();
    sitting.drag({700, 850}, {1599, 850});
    EXPECT_EQ(sitting.player().position(), sitting.player().length());
}

TEST(Window, NamesWhatIsWrongWithADroppedFile) {
    Sitting sitting;
    for (const auto& [bytes, complaint] :
         {std::pair{"{}\n", "bad %s.hwtrace is JSON, but not a trace"},
          {"hello\n", "bad %s.hwtrace:1: this is not a trace"}}) {
        write_atomically(sitting.path("bad %s.hwtrace"), bytes);
        sitting.drop(sitting.path("bad %s.hwtrace"));
        EXPECT_THAT(sitting.text(), HasSubstr(complaint));
    }
}

TEST(Lessons, APredictionHidesTheRunUntilItIsAnswered) {
    Sitting sitting;
    const auto& pages = course::all_lessons().front().chapter.pages;
    const auto page =
        std::ranges::find_if(pages, [](const auto& one) { return one.prediction.has_value(); });
    for (auto turned = pages.begin(); turned != page; ++turned) {
        sitting.press("PageDown");
    }
    const std::size_t waiting = sitting.player().position();
    sitting.press("End");
    EXPECT_EQ(sitting.player().position(), waiting);

    const course::Prediction& prediction = *page->prediction;
    sitting.press(prediction.right == 0 ? "2" : "1");
    EXPECT_GT(sitting.player().position(), waiting);
    EXPECT_THAT(sitting.text(), HasSubstr("The answer is"));
    sitting.restart();
    EXPECT_THAT(sitting.text(), HasSubstr("The answer is"));
}

TEST(Lessons, TheSourceOfAnUnsolvedExerciseIsFolded) {
    Sitting sitting;
    sitting.press("PageDown");
    sitting.press("1");
    sitting.player().seek(position_of(sitting.player().run(), trace::EventKind::tail_entry_set));
    sitting.settle();
    EXPECT_THAT(sitting.text(), Not(HasSubstr("tail_entry_ = entry;")));
    sitting.click("Unfold");
    EXPECT_THAT(sitting.text(), HasSubstr("tail_entry_ = entry;"));
}

TEST(Lessons, CheckRunsBesideTheWindowAndShowsMyRun) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "a sanitizer's tree builds no exercise kit";
#endif
    Sitting sitting;
    const course::Lesson& lesson = course::all_lessons().at(1);
    for (std::size_t page = 1; sitting.text().find("EXERCISE") == std::string::npos; ++page) {
        sitting.app().tabs().open<screens::LessonScreen>().open(lesson.name, page);
        sitting.press("h");
    }
    EXPECT_THAT(sitting.text(), HasSubstr("HINT 1 OF 3"));
    sitting.frame(0.016, "c");
    sitting.wait_until([&] { return !sitting.frame(0.016); });
    EXPECT_THAT(sitting.text(), testing::ContainsRegex("[0-9] of [0-9]+ pass"));
    EXPECT_THAT(sitting.flaws(), IsEmpty());

    sitting.press("r");
    EXPECT_TRUE(sitting.app().tabs().shows<screens::CompareScreen>());
    EXPECT_THAT(sitting.text(), HasSubstr("The solution's run"));
    EXPECT_GT(sitting.player().position(), sitting.player().run().opening());
}

/// Opens the first page of a lesson that has a block of this kind.
void open_page_with(Sitting& sitting, std::string_view name, text::Block::Kind kind) {
    const auto& pages = course::find_lesson(course::all_lessons(), name)->chapter.pages;
    const auto page = std::ranges::find_if(pages, [kind](const course::Page& one) {
        return std::ranges::count(one.blocks, kind, &text::Block::kind) > 0;
    });
    sitting.app().tabs().open<screens::LessonScreen>().open(name, page - pages.begin() + 1);
    sitting.settle();
}

TEST(Lessons, ARaceThatIsBrokenByHandIsRemembered) {
    Sitting sitting;
    open_page_with(sitting, "16", text::Block::Kind::race);
    EXPECT_THAT(sitting.text(), Not(HasSubstr("by hand")));
    sitting.click("Play the scheduler");
    ASSERT_TRUE(sitting.app().tabs().shows<screens::RacesScreen>());
    // The lanes are the loop, the worker and the peer.
    for (const char key : std::string_view("222222221r31r2r3")) {
        sitting.press(std::string(1, key));
    }
    EXPECT_THAT(sitting.text(), HasSubstr("You found it."));

    sitting.restart();
    open_page_with(sitting, "16", text::Block::Kind::race);
    EXPECT_THAT(sitting.text(), HasSubstr("You have made it go wrong by hand."));
}

TEST(Lessons, ShowMyRunOpensTheLosingSchedule) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "a sanitizer's tree builds no exercise kit";
#endif
    Sitting sitting;
    open_page_with(sitting, "12", text::Block::Kind::exercise);
    sitting.frame(0.016, "c");
    while (sitting.frame(0.016)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    sitting.press("r");
    EXPECT_TRUE(sitting.app().tabs().shows<screens::TraceScreen>());
    EXPECT_THAT(sitting.text(), HasSubstr("overtook what was written before it"));
}

TEST(Lessons, APageWithTwoRunsPlaysTheLongerToItsEnd) {
    Sitting sitting;
    const auto& pages = course::find_lesson(course::all_lessons(), "14")->chapter.pages;
    sitting.app().tabs().open<screens::LessonScreen>().open("14", pages.size());
    sitting.settle();
    ASSERT_EQ(sitting.player().cursors().size(), 2U);
    EXPECT_EQ(sitting.player().cursors()[1].channel(1).socket.sent, 8000);
}

class Sandbox : public testing::Test {
protected:
    Sandbox() {
        sitting_.click("Sandbox");
        sitting_.click("New");
    }
    [[nodiscard]] std::string script() {
        return sitting_.app().tabs().find<screens::SandboxScreen>().scenario().text;
    }

    Sitting sitting_;
};

TEST_F(Sandbox, EveryButtonMakesAStepThatPlays) {
    std::size_t steps = 0;
    for (const std::string_view label :
         {"write", "cancel", "write-flush", "flush", "user-bit", "marks", "ask", "loop task",
          "loop select", "loop run", "wait", "peer read", "read all", "limit each call", "no limit",
          "reset", "shutdown", "close"}) {
        sitting_.click(label);
        ASSERT_EQ(sitting_.player().cursor().snapshot().step, ++steps)
            << label << ": " << sitting_.text();
    }
}

TEST_F(Sandbox, EveryFormOfMessageCanBeWritten) {
    std::string_view chosen = "direct";
    for (const std::string_view form : {"heap", "composite", "file", "object", "bad-object"}) {
        sitting_.click(std::exchange(chosen, form));
        sitting_.click(form);
        sitting_.press("w");
        EXPECT_THAT(script(), HasSubstr("loop write " + std::string(form)));
        EXPECT_EQ(sitting_.app().theatre().problem(), "");
    }
}

TEST_F(Sandbox, ASliderRewritesItsLine) {
    const layout::Point slider = sitting_.place_of("high mark");
    sitting_.drag(slider, {0, slider.y});
    EXPECT_THAT(script(), HasSubstr("watermarks 1 1\n"));
    EXPECT_EQ(sitting_.player().cursor().channel(1).high_mark, 1);
    sitting_.press("Ctrl+Z");
    EXPECT_THAT(script(), HasSubstr("watermarks 2048 4096\n"));
}

TEST_F(Sandbox, RewindingAndActingForks) {
    sitting_.press("w");
    sitting_.press("f");
    sitting_.press("Up");
    sitting_.click("close");
    EXPECT_THAT(script(), EndsWith("loop write 1024\nloop close\n"));
    sitting_.press("v");
    EXPECT_EQ(sitting_.player().cursor().narration(), "Step 2: loop flush");
    EXPECT_EQ(sitting_.player().cursors()[1].narration(), "Step 2: loop close");
}

TEST_F(Sandbox, AWrongLineIsExplainedInPlaceAndTypingPressesNoKeys) {
    sitting_.click({200, 700});
    sitting_.type("loop flsuh");
    EXPECT_THAT(script(), EndsWith("\nloop flsuh"));
    EXPECT_THAT(sitting_.text(), HasSubstr(R"(Line 4: expected an action, but found "flsuh")"));
    sitting_.press("Escape");
    EXPECT_THAT(script(), EndsWith("\nloop flsuh"));
}

TEST_F(Sandbox, UnsavedWorkIsThereAfterQuitting) {
    sitting_.press("W");
    const std::string written = script();
    sitting_.restart();
    EXPECT_EQ(script(), written);
}

TEST_F(Sandbox, OpensAndSavesAFileAsPeopleTypeIt) {
    const std::string file = sitting_.path("my ##1.scenario");
    write_atomically(file, "\xEF\xBB\xBF# Mine\r\nloop write 5");
    sitting_.drop(file);
    sitting_.press("f");
    sitting_.press("Ctrl+S");
    EXPECT_EQ(read_file(file), "# Mine\nloop write 5\nloop flush\n");
    sitting_.restart();
    EXPECT_THAT(script(), Not(HasSubstr("Mine")));
}

TEST_F(Sandbox, AsksBeforeReplacingAFile) {
    const std::string file = sitting_.path("taken.hwtrace");
    write_atomically(file, "precious");
    sitting_.press("w");
    sitting_.press("Ctrl+E");
    sitting_.type(file);
    sitting_.press("Enter");
    EXPECT_EQ(read_file(file), "precious");
    sitting_.click("Replace");
    EXPECT_EQ(playback::load_trace(file)->size(), sitting_.player().length());
}

}  // namespace
}  // namespace highwater::test
