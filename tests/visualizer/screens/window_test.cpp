#include <gmock/gmock.h>

#include <algorithm>

#include "lessons/programs/programs.hpp"
#include "support/random_scenario.hpp"
#include "visualizer/embedded/source_lines.hpp"
#include "visualizer/playback/race_game.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::Not;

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

}  // namespace
}  // namespace highwater::test
