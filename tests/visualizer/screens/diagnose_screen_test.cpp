#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "highwater/trace/trace_writer.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using screens::DiagnoseScreen;
using screens::SandboxScreen;
using screens::TraceScreen;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view flooding =
    "sndbuf 4096\nwatermarks 1024 2048\nloop write-flush 1000 x100\n";

/// A checkpoint that tells only each channel's address and flushed bytes: N for channel N.
playback::SharedRun crowd_of(trace::Id channels) {
    using enum trace::EventKind;
    trace::Trace trace{.header = {.title = "crowd", .recorded = {}}};
    trace.events.push_back({.values = {1}, .kind = checkpoint_began});
    for (trace::Id id = 1; id <= channels; ++id) {
        trace.events.push_back({.channel = id, .kind = channel_found});
        trace.events.push_back({.values = {0, 0, std::ssize(trace.tables.names)},
                                .channel = id,
                                .kind = channel_named});
        trace.tables.names.push_back(fmt::format("peer{}:80", id));
        trace.events.push_back({.values = {static_cast<int>(trace::Place::flushed), 1, id},
                                .channel = id,
                                .kind = bytes_found});
    }
    trace.events.push_back({.kind = checkpoint_ended});
    return playback::share(std::move(trace));
}

class DiagnoseTab : public testing::Test {
protected:
    DiagnoseTab() { sitting_.click("Diagnose"); }

    void drop(std::string_view name, std::string_view text) {
        write_atomically(sitting_.path(name), std::string(text));
        sitting_.drop(sitting_.path(name));
    }
    void drop_trace_of(std::string_view scenario) {
        std::ostringstream out;
        trace::write_trace(out, run_of(scenario)->trace());
        drop("run.hwtrace", out.str());
    }
    [[nodiscard]] screens::Tabs& tabs() { return sitting_.app().tabs(); }
    [[nodiscard]] const diagnosis::Report& report() {
        return tabs().find<SandboxScreen>().player().run().diagnosis();
    }

    Sitting sitting_;
};

TEST_F(DiagnoseTab, WithNothingOpenItOffersAFileTheSandboxAndTheGallery) {
    EXPECT_THAT(sitting_.text(),
                AllOf(HasSubstr("which channels hold the bytes"), HasSubstr("never-flushed")));
    sitting_.click("Open a file");
    EXPECT_THAT(sitting_.floating_text(), HasSubstr("Open a scenario or a trace"));
    sitting_.press("Escape");
    sitting_.click("Diagnose the sandbox's run");
    EXPECT_THAT(sitting_.text(), HasSubstr("sandbox.scenario · 1 channel on 1 loop"));
}

TEST_F(DiagnoseTab, ADroppedScenarioIsDiagnosedInPlace) {
    drop("flood.scenario", flooding);
    ASSERT_TRUE(tabs().shows<DiagnoseScreen>());
    const diagnosis::Finding& finding = report().findings.at(0);
    EXPECT_THAT(sitting_.text(),
                AllOf(HasSubstr(report().headline), HasSubstr("flushed: 95.9 kB"),
                      HasSubstr("problem ignores-backpressure"), HasSubstr(finding.summary),
                      HasSubstr(finding.evidence.at(0).value), HasSubstr(finding.repair)));
}

TEST_F(DiagnoseTab, LeadsToTheLesson) {
    drop("flood.scenario", flooding);
    sitting_.click("Lesson 9");
    EXPECT_THAT(sitting_.text(), HasSubstr("LESSON 9 OF"));
}

TEST_F(DiagnoseTab, ShowsATracesFindingOnTheStageAndLeadsBack) {
    drop_trace_of(flooding);
    sitting_.click("Show on the stage");
    ASSERT_TRUE(tabs().shows<TraceScreen>());
    const diagnosis::Finding& finding = sitting_.player().run().diagnosis().findings.at(0);
    EXPECT_EQ(sitting_.player().position(), finding.moment);
    EXPECT_THAT(sitting_.text(), HasSubstr(finding.summary));
    sitting_.press("Left");
    EXPECT_THAT(sitting_.text(), Not(HasSubstr(finding.summary)));
    sitting_.click("Diagnosis");
    EXPECT_TRUE(tabs().shows<DiagnoseScreen>());
}

TEST_F(DiagnoseTab, AHealthyRunSaysSo) {
    drop("fine.scenario", "app write-flush 1000\nloop run\n");
    EXPECT_THAT(sitting_.text(),
                AllOf(HasSubstr("This run looks healthy"), HasSubstr("No bytes are waiting"),
                      Not(HasSubstr("REPAIR"))));
}

TEST_F(DiagnoseTab, FollowsTheRunThatWasLastOpenedOrEdited) {
    drop_trace_of(flooding);
    sitting_.click("Sandbox");
    sitting_.click("Diagnose");
    EXPECT_THAT(sitting_.text(), HasSubstr("test.scenario"));
    sitting_.click("Sandbox");
    sitting_.press("f");
    sitting_.click("Diagnose");
    EXPECT_THAT(sitting_.text(), HasSubstr("sandbox.scenario"));
}

TEST_F(DiagnoseTab, ABadTraceDisplacesNothingAndABadScenarioShowsNoStaleReport) {
    drop("flood.scenario", flooding);
    drop("bad.hwtrace", "hello\n");
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("bad.hwtrace:1:"), HasSubstr("REPAIR")));
    drop("bad.scenario", "loop flsuh\n");
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("\"flsuh\""), Not(HasSubstr("REPAIR"))));
    sitting_.click("Mend it in the sandbox");
    EXPECT_TRUE(tabs().shows<SandboxScreen>());
}

TEST_F(DiagnoseTab, SaysWhenItIsAFilesUnsavedEditsThatItDiagnoses) {
    drop("flood.scenario", flooding);
    sitting_.click("Sandbox");
    sitting_.press("p");
    sitting_.click("Diagnose");
    sitting_.drop(sitting_.path("flood.scenario"));
    EXPECT_THAT(sitting_.text(), HasSubstr("Your unsaved edits to flood.scenario are back."));
}

TEST_F(DiagnoseTab, AHundredThousandChannelsFoldFilterAndScroll) {
    tabs().find<TraceScreen>().show(crowd_of(100'000));
    sitting_.settle();
    EXPECT_THAT(sitting_.text(),
                AllOf(HasSubstr("peer100000:80 ≥ 100 kB unknown"), HasSubstr("tasks: unknown"),
                      HasSubstr("CANNOT TELL"), Not(HasSubstr("healthy"))));
    sitting_.click("99,995 more channels hold ≥ 5 GB between them, and have no finding.");
    sitting_.press("End");
    EXPECT_THAT(sitting_.text(), HasSubstr("peer2:80 ≥ 2 bytes unknown none peer1:80 ≥ 1 byte"));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());

    sitting_.press("/");
    sitting_.type("r777:");
    EXPECT_THAT(sitting_.text(), AllOf(HasSubstr("peer777:80"), Not(HasSubstr("peer1:80"))));
    sitting_.click("Show on the stage");
    EXPECT_EQ(sitting_.player().channel(), 777U);
}

TEST_F(DiagnoseTab, EachFindingOfAChannelIsChosenByKeyAndIsStillChosenOnTheWayBack) {
    drop("two.scenario", std::string(flooding) + "wait 6000\n");
    ASSERT_EQ(report().findings.size(), 2U);
    const diagnosis::Finding& second = report().findings[1];
    EXPECT_THAT(sitting_.text(), Not(HasSubstr(second.repair)));
    sitting_.press("Down");
    sitting_.press("g");
    EXPECT_THAT(sitting_.text(), HasSubstr(second.summary));
    sitting_.press("d");
    EXPECT_THAT(sitting_.text(), HasSubstr(second.repair));
    sitting_.press("g");
    sitting_.press("g");
    sitting_.press("d");
    EXPECT_THAT(sitting_.text(), HasSubstr(report().findings[0].repair));
}

TEST_F(DiagnoseTab, ARealServicesFindingNamesItsWriterAndCanBeTriedInTheSandbox) {
    sitting_.drop(HIGHWATER_SOURCE_DIR "/tests/fixtures/version-2/samples.hwtrace");
    EXPECT_THAT(sitting_.text(), HasSubstr("Faults.publish(Faults.java:"));
    EXPECT_THAT(sitting_.flaws(), IsEmpty());
    sitting_.click("Try it in the sandbox");
    ASSERT_TRUE(tabs().shows<SandboxScreen>());
    EXPECT_THAT(tabs().find<SandboxScreen>().scenario().text,
                AllOf(HasSubstr("netty 4.1.118\n"), HasSubstr("watermarks 32768 65536\n")));
    EXPECT_EQ(report().findings.at(0).rule, "ignores-backpressure");
}

TEST_F(DiagnoseTab, DrawsRunsThatMakeNoSense) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        tabs().find<TraceScreen>().show(nonsense_run(seed));
        sitting_.switch_to(Tab::diagnose);
        sitting_.press("Down");
        EXPECT_THAT(sitting_.flaws(), IsEmpty()) << "seed " << seed;
        sitting_.press("g");
        EXPECT_TRUE(tabs().shows<TraceScreen>()) << "seed " << seed;
    }
}

}  // namespace
}  // namespace highwater::test
