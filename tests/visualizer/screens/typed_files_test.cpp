// The window, and the sandbox's edits, meet files as people really have them.
#include <gmock/gmock.h>

#include <sstream>

#include "highwater/trace/trace_writer.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/playback/script.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

/// Reading numbers the names afresh, so equal traces need not have equal events.
std::string as_written(const trace::Trace& trace) {
    std::ostringstream out;
    trace::write_trace(out, trace);
    return out.str();
}

TEST(TypedFiles, WindowSaysWhatAFileOfTheWrongSortIs) {
    for (const auto& [name, bytes, sort] :
         {std::tuple{"dump.hprof.gz", "JAVA PROFILE 1.0.2", "is a heap dump that is cut off"},
          {"app.txt", "10:15:02 WARN write failed\n", "is a log"},
          {"mine.hwtrace", "loop flush\n", "is a scenario"}}) {
        Sitting sitting;
        playback::save_file(sitting.path(name), bytes);
        sitting.press("Ctrl+O");
        sitting.type(sitting.path(name));
        sitting.press("Enter");
        EXPECT_THAT(sitting.text(), testing::HasSubstr(sort));
    }
}

TEST(TypedFiles, WindowOpensAGzippedTrace) {
    Sitting sitting;
    const playback::SharedRun run = run_of("loop write-flush 5");
    const std::string file = sitting.path("run.hwtrace.gz");
    playback::save_file(file, as_written(run->trace()));
    sitting.drop(file);
    EXPECT_EQ(as_written(sitting.player().run().trace()), as_written(run->trace()));
}

TEST(TypedFiles, SettingIsReplacedInAnySpelling) {
    using playback::with_setting;
    EXPECT_EQ(with_setting("SO_SNDBUF = 4k; spin 2 // two\n", "sndbuf", "9"),
              "sndbuf 9; spin 2 // two\n");
    EXPECT_EQ(with_setting("spin 2 // two\n", "spin", "3"), "spin 3  // two\n");
    EXPECT_EQ(with_setting("// Mine\n/*\nspin 2\n*/", "spin", "3"),
              "// Mine\nspin 3\n/*\nspin 2\n*/\n");
    EXPECT_EQ(
        with_setting("handler consolidate 2\nhandler MessageToByteEncoder", "handler encoder", ""),
        "handler consolidate 2\nhandler encoder\n");
}

TEST(TypedFiles, ForkCutsBetweenStepsThatShareALine) {
    const playback::ScenarioText scenario{
        "s", "spin 2; worker write 1; repeat 2 { main flush; wait 1s }"};
    EXPECT_EQ(playback::cut_after(scenario, 0), "spin 2; \n");
    EXPECT_EQ(playback::cut_after(scenario, 3),
              "spin 2; worker write 1; \nmain flush\nwait 1000\n");
}

TEST(TypedFiles, RehearsalHasTheWarnings) {
    const auto warnings = playback::rehearse({"s", "loop flush\nwait 0"}).warnings;
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_EQ(warnings[0].line, 2U);
    EXPECT_EQ(warnings[0].text(), R"("wait 0" has no effect: no time passes)");
}

}  // namespace
}  // namespace highwater::test
