// Each rule on scenarios: the gallery's, its healthy twin, and both sides of each threshold.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "visualizer/base/storage.hpp"
#include "visualizer/diagnosis/findings.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;

class EachRule : public testing::TestWithParam<std::string_view> {};

TEST_P(EachRule, ComesFirstForItsScenarioInTheGallery) {
    for (const char* release : {"4.1.48", "4.1.118", "4.2.7"}) {
        const playback::SharedRun run = run_of(sick_scenario(GetParam()), release);
        const diagnosis::Report& report = run->diagnosis();
        ASSERT_FALSE(report.findings.empty()) << release;
        const diagnosis::Finding& first = report.findings.front();
        EXPECT_EQ(first.rule, GetParam()) << release;
        EXPECT_EQ(report.has_problem(),
                  GetParam() != "reentrant-write" && GetParam() != "total-budget");
        EXPECT_TRUE(first.summary.ends_with('.')) << first.summary;
        EXPECT_FALSE(first.evidence.empty());
        EXPECT_THAT(first.lesson, testing::AllOf(testing::Ge(1), testing::Le(16)));
        EXPECT_THAT(first.moment,
                    testing::AllOf(testing::Gt(run->opening()), testing::Le(run->size())));
        EXPECT_TRUE(report.cannot_tell.empty());
    }
}

TEST_P(EachRule, LeavesItsHealthyTwinAlone) {
    for (const char* release : {"4.1.48", "4.1.118", "4.2.7"}) {
        EXPECT_EQ(rules_of(diagnosis_of(healthy_scenario(GetParam()), release)), Rules{})
            << release;
    }
}

TEST_P(EachRule, HasARowInTheDocs) {
    EXPECT_THAT(read_file(HIGHWATER_SOURCE_DIR "/docs/diagnosis.md"),
                HasSubstr("| `" + std::string(GetParam()) + "` |"));
}

INSTANTIATE_TEST_SUITE_P(Diagnosis, EachRule, testing::ValuesIn(diagnosis::rule_names()),
                         [](const auto& rule) {
                             std::string name(rule.param);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

TEST(Diagnosis, GalleryHasNothingButTheRules) {
    std::set<std::string> files;
    for (const auto& file :
         std::filesystem::directory_iterator(HIGHWATER_SOURCE_DIR "/assets/gallery")) {
        files.insert(file.path().stem());
    }
    EXPECT_THAT(files, testing::UnorderedElementsAreArray(diagnosis::rule_names()));
    EXPECT_EQ(files.size(), 19);
}

void expect_rules(const std::string& scenario, const Rules& rules) {
    EXPECT_EQ(rules_of(diagnosis_of(scenario)), rules) << scenario;
}

const std::string tight = "sndbuf 1000\nwatermarks 1024 2048\n";

TEST(Diagnosis, BackpressureIsIgnoredOnlyFarAboveTheMark) {
    // The first message leaves at once, and each further one is charged 1,096.
    expect_rules(tight + "loop write-flush 1000 x8", {});
    expect_rules(tight + "loop write-flush 1000 x9", {"ignores-backpressure"});
}

TEST(Diagnosis, OneLargeMessageIsNoFaultEvenWithSmallOnesBehindIt) {
    expect_rules(tight + "loop write-flush 1m\nloop write-flush 10 x10", {});
    EXPECT_EQ(diagnosis_of(tight + "loop write-flush 1m").channels.front().remark,
              "one large message");
    expect_rules(tight + "loop write-flush 1m x4", {});
    expect_rules(tight + "loop write-flush 1m x5", {"ignores-backpressure"});
}

TEST(Diagnosis, IgnoredBackpressureIsStillToldOnceItHasDrained) {
    const playback::SharedRun run =
        run_of(tight + "loop write-flush 1000 x20\nrepeat 20\npeer read all\nloop run\nend");
    ASSERT_EQ(rules_of(run->diagnosis()), Rules{"ignores-backpressure"});
    EXPECT_EQ(run->diagnosis().channels.front().held, 0);
    const std::size_t moment = run->diagnosis().findings.front().moment;
    EXPECT_EQ(run->timeline().snapshot_after(moment).channel(1).pending, 19 * 1096);
}

TEST(Diagnosis, StallIsAProblemOnlyWhileItLasts) {
    const std::string stalled = tight + "loop write-flush 2000\n";
    expect_rules(stalled + "wait 4999", {});
    expect_rules(stalled + "wait 5000", {"peer-stalled"});
    expect_rules(stalled + "wait 1min\npeer read all\nloop run", {"note: peer-stalled"});
    expect_rules(stalled + "wait 1min\npeer read 10\nloop run\nwait 5s", {"peer-stalled"});
}

TEST(Diagnosis, PeerIsNotBlamedForWhatTheLoopLeavesUndone) {
    expect_rules(tight + "loop write-flush 2000\npeer read all\nwait 10s", {});
    expect_rules(tight + "loop write-flush 2000\napp flush\nloop block 10s\nloop run",
                 {"blocked-loop"});
    expect_rules(tight + "loop write-flush 2000\npeer reset\nwait 10s", {});
}

TEST(Diagnosis, UnflushedBytesMayWaitForLessThanASecond) {
    expect_rules("loop write 10\nwait 999", {});
    expect_rules("loop write 10\nwait 1001", {"never-flushed"});
    expect_rules("loop write 10\nwait 5s\napp flush\nloop run", {"never-flushed"});
    expect_rules("repeat 5\nloop write 10\nwait 900\nloop flush\nend", {});
}

TEST(Diagnosis, UnflushedBytesThatBlockTheChannelNeedNoTime) {
    expect_rules(tight + "loop write 1000 x2", {"never-flushed"});
    expect_rules(tight + "loop write 1000 x2\napp flush", {});
    expect_rules(tight + "loop write 1000\nloop user-bit 1 set\nloop run", {});
}

TEST(Diagnosis, BytesInAHandlerAreNotUnflushed) {
    expect_rules(tight + "handler queue\nloop write 1000 x3\nloop run\nwait 10s", {});
}

TEST(Diagnosis, LostFlushSaysWhatBecameOfIt) {
    const auto only_finding = [](const std::string& scenario) {
        const diagnosis::Report report = diagnosis_of(scenario);
        EXPECT_EQ(problems_of(report), Rules{"flush-lost"}) << scenario;
        return report.findings.empty() ? diagnosis::Finding{} : report.findings.front();
    };
    const auto early = only_finding("app write 100\nloop flush\nloop run");
    EXPECT_THAT(early.summary, HasSubstr("before a write that was called earlier"));
    EXPECT_EQ(early.lesson, 12);
    EXPECT_THAT(only_finding("handler swallow-flush\napp write-flush 5\nloop run").summary,
                HasSubstr("The handler swallow-flush took"));
    EXPECT_THAT(only_finding("max-tasks 1\napp write 5\napp flush\nloop run").summary,
                HasSubstr("rejected"));
}

TEST(Diagnosis, FlushThatIsOnItsWayIsNotLost) {
    expect_rules("handler consolidate 9\nloop write-flush 5", {});
    expect_rules("app write 100\napp flush\napp write 100\nloop run", {});
    expect_rules("app write 100\nloop flush\napp flush\nloop run\nwait 5s", {});
    expect_rules("loop write 100\napp flush\nwait 5s\nloop run", {"note: blocked-loop"});
    expect_rules(
        "handler consolidate 9 on executor\nloop write-flush 5\nexecutor run\nloop run\nwait 5s",
        {});
}

TEST(Diagnosis, WriteInASleepingLoopIsANoteUntilTimeHasPassed) {
    expect_rules("app write 100", {"note: sleeping-loop"});
    expect_rules("app write 100\nwait 1s", {"sleeping-loop"});
}

TEST(Diagnosis, BacklogMustLast) {
    expect_rules("app flush x1999\nwait 999\nloop run", {});
    expect_rules("app flush x2000", {"note: loop-backlog"});
    expect_rules("app flush x2000\nwait 999\nloop run", {});
    expect_rules("app flush x2000\nwait 1s\nloop run", {"loop-backlog"});
    expect_rules(tight + "app write-flush 5000 x3\nwait 1s", {"loop-backlog"});
    expect_rules("handler consolidate 9 on executor\nloop flush x2000\nwait 1s", {"loop-backlog"});
}

TEST(Diagnosis, LoopsFindingGoesToEachChannelThatWaitsAndNoOther) {
    const auto channels_of = [](const std::string& scenario) {
        std::set<trace::Id> channels;
        for (const diagnosis::Finding& finding : diagnosis_of(scenario).findings) {
            channels.insert(finding.channel);
        }
        return channels;
    };
    EXPECT_THAT(
        channels_of("channels 4\napp c2 write-flush 5\npeer c4 send 5\nloop block 2s\nloop run"),
        testing::ElementsAre(2, 4));
    EXPECT_THAT(
        channels_of("channels 3\napp c3 write-flush 5\napp c1 flush x2000\nwait 2s\nloop run"),
        testing::ElementsAre(1, 3));
    expect_rules("loop block 10s\napp write-flush 5\nloop run", {});
    expect_rules("app write-flush 5\nloop block 999\nloop run", {});
}

TEST(Diagnosis, StormIsManySmallFlushesInOneSecond) {
    expect_rules("loop write-flush 10 x1499", {});
    expect_rules("loop write-flush 10 x1500", {"flush-storm"});
    expect_rules("repeat 3\nloop write-flush 10 x1000\nwait 1s\nend", {});
    expect_rules("sndbuf 10\nwatermarks 1m 1m\nloop write-flush 10 x1500", {"note: flush-storm"});
    expect_rules("sndbuf 2m\nloop write-flush 513 x2000", {});
    expect_rules("repeat 2000\nloop write 10\nloop write-flush 10\nend", {});
    expect_rules("repeat 2000\nloop write-flush 10\npeer read all\nend", {});
}

TEST(Diagnosis, EstimateIsBlindOnlyForManyHeavyObjectsInTasks) {
    const std::string encoded = "sndbuf 1m\nwatermarks 1024 2048\nhandler encoder\n";
    expect_rules(encoded + "app write-flush object 1000 x15\nloop run", {});
    expect_rules(encoded + "app write-flush object 1000 x16\nloop run", {"blind-estimate"});
    expect_rules(encoded + "app write-flush object 100 x50\nloop run", {});
    expect_rules(encoded + "loop write-flush object 1000 x50", {});
    expect_rules(tight + "app write-flush file 1m x20\nloop run", {"hidden-queue"});
}

TEST(Diagnosis, QueueIsHiddenOnlyIfPendingDoesNotCountIt) {
    expect_rules(tight + "loop write-flush file 1m", {"note: hidden-queue"});
    expect_rules(tight + "loop write-flush file 1m x3", {"note: hidden-queue"});
    expect_rules(tight + "loop write-flush file 1m x4", {"hidden-queue"});
    expect_rules(tight + "handler chunked\nloop write-flush chunked 1m by 500 x99", {});
    expect_rules(tight + "handler chunked\nloop write-flush chunked 1m by 500 x100",
                 {"hidden-queue"});
    expect_rules("handler shape 100k\nloop write-flush 16k x100 while writable",
                 {"note: hidden-queue"});
    expect_rules("handler shape 100k\nloop write-flush 16k x100", {"hidden-queue"});
    expect_rules(tight + "loop write-flush file 4000 x2", {});
    expect_rules(tight + "handler chunked\nloop write-flush 1000 x20", {"hidden-queue"});
    expect_rules(tight + "handler queue\nloop write-flush 1000 x20", {"ignores-backpressure"});
}

TEST(Diagnosis, RestOfOneRoundOfReadsIsNoFault) {
    const std::string echo = "sndbuf 100\nwatermarks 4k 8k\nwhenever read write-flush it\n";
    expect_rules(echo + "peer send 2048 x12\nloop run", {});
    expect_rules(echo + "repeat 6\npeer send 2048 x2\nloop run\nend", {"reads-while-blocked"});
    expect_rules(echo + "loop write-flush 9k\nrepeat 6\npeer send 4\nloop run\nend", {});
}

TEST(Diagnosis, PileThatReadsExplainIsOneProblem) {
    const std::string echo = "sndbuf 100\nwatermarks 4k 8k\nwhenever read write-flush it\n";
    const std::string reads = "repeat 20\npeer send 2048 x2\nloop run\nend";
    expect_rules(echo + reads, {"reads-while-blocked"});
    expect_rules(echo + "loop write-flush 2048 x100\n" + reads,
                 {"reads-while-blocked", "ignores-backpressure"});
}

TEST(Diagnosis, RelayIsToldWhichChannelHasAutoReadOn) {
    const auto clue_with = [](const std::string& step) {
        return diagnosis_of(
                   "channels 2\nsndbuf 100\nwatermarks 4k 8k\n"
                   "whenever c1 read c2 write-flush it\n" +
                   step + "repeat 6\npeer c1 send 2048 x2\nloop run\nend")
            .findings.at(0)
            .evidence.at(0)
            .value;
    };
    EXPECT_EQ(clue_with(""), "is on for the source, c1");
    EXPECT_THAT(clue_with("loop c2 auto-read off\n"),
                HasSubstr("OFF for this channel, but ON for the source, c1"));
}

TEST(Diagnosis, OnlyAWriteThatBeganLaterCanOvertake) {
    expect_rules("loop write-flush 5\napp write-flush 5\nloop run", {});
    expect_rules("app write-flush 5\nloop run\nloop write-flush 5", {});
    expect_rules("channels 2\napp c1 write-flush 5\nloop c2 write-flush 5\nloop run", {});
}

TEST(Diagnosis, CloseOfAPeerThatHasGoneOrStoppedIsNoProblem) {
    const std::string unsent = tight + "loop write-flush 2000\n";
    expect_rules(unsent + "peer reset\nloop close", {});
    expect_rules(unsent + "peer reset\nloop run", {});
    expect_rules(unsent + "wait 30s\nloop close", {"note: close-loses-data", "note: peer-stalled"});
    expect_rules(unsent + "wait 9s\npeer read 9\nloop run\nwait 8s\nloop close",
                 {"close-loses-data", "note: peer-stalled"});
    expect_rules(unsent + "loop shutdown-output", {"close-loses-data"});
}

TEST(Diagnosis, CloseLosesWhatWasWrittenBeforeItWhereverThatWaits) {
    expect_rules("loop write 5\nloop close", {"close-loses-data"});
    expect_rules("app write-flush 5\nloop close\nloop run", {"close-loses-data"});
    expect_rules("handler queue\nloop write-flush 5\nloop close\nloop run", {"close-loses-data"});
    expect_rules("app close\napp write-flush 5\nloop run", {});
}

TEST(Diagnosis, CloseSaysWhetherATimerOrAWarningLedToIt) {
    const std::string unsent = "loop write-flush 2000 x2\n";
    EXPECT_THAT(diagnosis_of(tight + "handler write-timeout 3s\n" + unsent + "wait 4s")
                    .findings.at(0)
                    .summary,
                HasSubstr("A timer"));
    expect_rules(tight + "on unwritable close\n" + unsent, {"note: close-loses-data"});
    expect_rules(tight + unsent + "app close if unwritable\nloop run", {"note: close-loses-data"});
    expect_rules(tight + "loop write 3000\nloop close", {"close-loses-data"});
    EXPECT_THAT(diagnosis_of(tight + unsent + "wait 6s\nloop close").findings.at(1).summary,
                HasSubstr("Then the connection ended"));
    EXPECT_THAT(diagnosis_of("handler chunked\nloop write-flush chunked 10m\nloop close")
                    .findings.at(0)
                    .summary,
                HasSubstr("with at least"));
}

TEST(Diagnosis, RunningOutOfMemoryIsAlwaysAProblem) {
    const diagnosis::Report report = diagnosis_of("memory 1m\napp write-flush 2m\nloop run");
    EXPECT_EQ(rules_of(report), Rules{"total-budget"});
    EXPECT_THAT(report.headline, testing::StartsWith("Direct memory ran out."));
    expect_rules(tight + "memory 20k\nloop write-flush 1000 x50",
                 {"ignores-backpressure", "total-budget"});
}

TEST(Diagnosis, WhatNoRuleObjectsToIsRemarkedOn) {
    const auto remark_on = [](const char* scenario) {
        return diagnosis_of(scenario).channels.at(0).remark;
    };
    EXPECT_EQ(remark_on("loop auto-read off"), "auto-read is off");
    EXPECT_EQ(remark_on("loop user-bit 2 set"), "a user's bit is set");
    EXPECT_EQ(remark_on("handler chunked\nloop write chunked 1m"), "a stream in a handler");
    EXPECT_EQ(remark_on("loop write-flush 5"), "");
}

TEST(Diagnosis, FailureIsUnseenOnlyIfNobodyCouldHear) {
    expect_rules("peer reset\nloop write-flush 5 unheard", {"unseen-failure"});
    expect_rules("peer reset\nloop write-flush 5", {});
    expect_rules("loop close\nloop write-flush 5 unheard", {"unseen-failure"});
    expect_rules("loop write 5 unheard\nloop close", {"close-loses-data", "note: unseen-failure"});
    expect_rules("loop write 5 unheard\nloop cancel m1\nloop flush", {});
}

TEST(Diagnosis, WaiterIsLeftAloneWhileASignalMayStillCome) {
    const std::string waiting = tight + "loop write-flush 3000\nworker check\nworker await\n";
    expect_rules(waiting, {});
    expect_rules(waiting + "loop close\nloop run", {"lost-wakeup", "close-loses-data"});
    expect_rules(waiting + "repeat 3\npeer read all\nloop run\nend", {"lost-wakeup"});
}

TEST(Diagnosis, CountDriftsWhereNettyKeepsARejectedTasksCharge) {
    const std::string rejected = "max-tasks 1\napp write-flush 100 x2\nloop run";
    const diagnosis::Report old = diagnosis_of(rejected, "4.0.29");
    ASSERT_EQ(rules_of(old), (Rules{"counter-drift", "note: loop-backlog"}));
    EXPECT_THAT(
        old.findings.front().summary,
        HasSubstr(
            "pending is 100, but the messages that wait account for 0. The task queue was full"));
    EXPECT_EQ(rules_of(diagnosis_of(rejected, "4.1.48")), Rules{"note: loop-backlog"});
}

TEST(Diagnosis, LowMarkOfZeroCanNeverBePassed) {
    expect_rules("watermarks 0 100\nloop write-flush 200", {"counter-drift"});
}

TEST(Diagnosis, BudgetIsThatOfTheOpenChannels) {
    expect_rules("channels 4\nmemory 256k", {});
    expect_rules("channels 5\nmemory 256k", {"note: total-budget"});
    expect_rules("channels 5\nmemory 256k\nloop close\nloop run", {});
    EXPECT_EQ(diagnosis_of("channels 5\nmemory 256k").findings.at(0).channel, 0);
}

TEST(Diagnosis, ChannelsAreRankedByWhatTheyHoldAndNotByTheCount) {
    const diagnosis::Report report = diagnosis_of(
        "sndbuf 1000\nchannels 3\nloop c1 write-flush 9000\nloop c3 write-flush file 50000\n"
        "app c3 write-flush 7\nloop c3 write 30");
    ASSERT_EQ(report.channels.size(), 3);
    EXPECT_EQ(report.channels[0].name, "c3");
    EXPECT_EQ(report.channels[0].bytes, (diagnosis::BytesByPlace{7, 0, 30, 49'000}));
    EXPECT_LT(report.channels[0].pending, report.channels[1].pending);
    EXPECT_EQ(report.bytes, (diagnosis::BytesByPlace{7, 0, 30, 57'000}));
    EXPECT_EQ(report.headline,
              "c3 holds 49 kB of 57 kB waiting to be sent, the largest part flushed.");
}

}  // namespace
}  // namespace highwater::test
