// Runs that were not seen whole: single looks, other recorders, gaps, and nonsense.
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "highwater/trace/checkpoint.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "support/random_scenario.hpp"
#include "visualizer/diagnosis/findings.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::test {
namespace {

diagnosis::Report diagnosis_of_lines(const std::string& recorded, const std::string& lines) {
    std::istringstream file(R"({"format":"hwtrace","version":2,"time":"real","recorded":[)" +
                            recorded + "]}\n" + lines);
    return diagnosis::diagnose(trace::read_trace(file, "test.hwtrace").trace);
}

/// A checkpoint of one channel with the default marks, which gives only sums.
std::string look_at(std::int64_t pending, const std::string& more) {
    const std::string count = std::to_string(pending);
    return R"({"kind":"checkpoint_began","whole":true}
{"kind":"channel_found","channel":3,"executor":"loop","entry_overhead":96,"task_overhead":32}
{"kind":"channel_named","channel":3,"remote":"127.0.0.1:50412"}
{"kind":"marks_set","channel":3,"low":32768,"high":65536}
{"kind":"unwritable_changed","channel":3,"new":)" +
           std::to_string(pending > 65'536 ? 1 : 0) + R"(}
{"kind":"pending_changed","channel":3,"new":)" +
           count + R"(,"old":)" + count + "}\n" + more + R"({"kind":"checkpoint_ended"})" + "\n";
}

std::string found(const std::string& place, int messages, std::int64_t bytes, std::int64_t charge) {
    const std::string where = R"(,"channel":3,"place":")" + place + R"(","bytes":)";
    return R"({"kind":"bytes_found","messages":)" + std::to_string(messages) + where +
           std::to_string(bytes) +
           "}\n"
           R"({"kind":"charge_found")" +
           where + std::to_string(charge) + "}\n";
}

std::string loop_with(int tasks, bool is_asleep) {
    return R"({"kind":"loop_found","executor":"loop","tasks":)" + std::to_string(tasks) +
           R"(,"asleep":)" + (is_asleep ? "true" : "false") + "}\n";
}

Rules rules_of_look(std::int64_t pending, const std::string& more) {
    return rules_of(diagnosis_of_lines("", look_at(pending, more)));
}

std::set<std::string_view> undecided_in(const diagnosis::Report& report) {
    std::set<std::string_view> rules;
    for (const auto& [rule, needs] : report.cannot_tell) {
        EXPECT_FALSE(needs.empty());
        rules.insert(rule);
    }
    return rules;
}

TEST(OneLook, SumsAreEnoughForTheRulesThatNeedNoRun) {
    const std::string idle =
        loop_with(0, true) + found("tasks", 0, 0, 0) + found("handlers", 0, 0, 0);
    EXPECT_EQ(rules_of_look(828'800, idle + found("flushed", 100, 819'200, 828'800)),
              Rules{"ignores-backpressure"});
    EXPECT_EQ(rules_of_look(819'296, idle + found("flushed", 1, 819'200, 819'296)), Rules{});
    EXPECT_EQ(rules_of_look(80'960, idle + found("unflushed", 10, 80'000, 80'960)),
              Rules{"never-flushed"});
    EXPECT_EQ(rules_of_look(384, idle + found("flushed", 4, 9'000'000, 384)),
              Rules{"hidden-queue"});
    EXPECT_EQ(rules_of_look(0, idle + found("handlers", 90, 9'000'000, 0)), Rules{"hidden-queue"});
    EXPECT_EQ(rules_of_look(500, idle + found("flushed", 1, 100, 196)), Rules{"counter-drift"});
    EXPECT_EQ(rules_of_look(4000, loop_with(100, false) + found("tasks", 100, 1'000'000, 4000)),
              (Rules{"blind-estimate", "loop-backlog"}));
}

TEST(OneLook, WriterInTheMiddleOfABatchIsNotAccused) {
    EXPECT_EQ(rules_of_look(80'960, loop_with(0, false) + found("unflushed", 10, 80'000, 80'960)),
              Rules{});
}

TEST(OneLook, WaitingLoopIsBlockedIfWorkWaits) {
    const std::string waits = R"({"kind":"wait_began","thread":"loop","cause":"other"})"
                              "\n";
    EXPECT_EQ(rules_of_look(132, loop_with(1, false) + waits + found("tasks", 1, 100, 132)),
              Rules{"blocked-loop"});
    EXPECT_EQ(rules_of_look(0, loop_with(0, false) + waits), Rules{});
}

TEST(OneLook, BacklogOfNoChannelIsTheServices) {
    const diagnosis::Report report =
        diagnosis_of_lines("", look_at(0, loop_with(17'404, false) + found("tasks", 0, 0, 0)));
    ASSERT_EQ(rules_of(report), Rules{"loop-backlog"});
    EXPECT_EQ(report.findings.front().channel, 0);
    EXPECT_EQ(report.loops.at(0).tasks, 17'404);
}

TEST(OneLook, HeadlineGivesTheCountWhereNothingElseIsKnown) {
    EXPECT_THAT(diagnosis_of_lines("", look_at(5000, "")).headline,
                testing::StartsWith("Netty counts 5,000 bytes as pending."));
    EXPECT_THAT(diagnosis_of_lines("", look_at(0, "")).headline,
                testing::StartsWith("Netty counts no pending bytes."));
}

TEST(OneLook, RepairOfAHiddenQueueSuitsItsPlace) {
    const auto finding_for = [](const std::string& handler, const std::string& place) {
        const std::string of_handler = R"(,"channel":3,"subject":1,"name":")";
        const std::string lines = R"({"kind":"handler_added")" + of_handler + handler + "\"}\n" +
                                  R"({"kind":"holding_found")" + of_handler + place +
                                  R"(","messages":90,"bytes":9000000})" + "\n";
        return diagnosis_of_lines("", look_at(0, lines + found("handlers", 90, 9'000'000, 0)))
            .findings.at(0);
    };
    using testing::HasSubstr;
    const diagnosis::Finding own = finding_for("Tracking", "due");
    EXPECT_THAT(own.repair, HasSubstr("Pause whatever fills that field"));
    EXPECT_THAT(own.evidence, testing::Contains(testing::Field(
                                  &diagnosis::Evidence::value,
                                  "the field `due` of Tracking: 90 messages, 9 MB")));
    EXPECT_THAT(finding_for("Http2FrameCodec", "stream 1").repair, HasSubstr("isReady()"));
    EXPECT_THAT(finding_for("ChunkedWriteHandler", "queue").repair,
                HasSubstr("Limit what is in flight"));
}

TEST(OneLook, WhatItDoesNotSayIsUnknownAndItsRulesCannotTell) {
    const diagnosis::Report report =
        diagnosis_of_lines("", look_at(828'800, found("flushed", 100, 819'200, 0)));
    const diagnosis::ChannelReport& channel = report.channels.at(0);
    EXPECT_EQ(channel.bytes, (diagnosis::BytesByPlace{std::nullopt, std::nullopt, 0, 819'200}));
    EXPECT_EQ(channel.local, std::nullopt);
    EXPECT_EQ(channel.remote, "127.0.0.1:50412");
    EXPECT_FALSE(channel.held_is_all);
    EXPECT_THAT(report.headline, testing::HasSubstr("at least 819 kB"));
    EXPECT_EQ(rules_of(report), Rules{"ignores-backpressure"});
    std::set<std::string_view> others;
    for (const std::string_view rule : diagnosis::rule_names()) {
        others.insert(rule);
    }
    others.erase("ignores-backpressure");
    others.erase("never-flushed");
    EXPECT_EQ(undecided_in(report), others);
}

trace::Trace last_look_at(const playback::Run& run) {
    trace::Trace look{run.trace().header, run.trace().tables,
                      checkpoint_of(run.timeline().snapshot_after(run.size()))};
    look.header.time = trace::TimeKind::real;
    return look;
}

TEST(OneLook, AtTheEndOfAGalleryRunStillShowsItsFault) {
    for (const std::string rule :
         {"ignores-backpressure", "never-flushed", "loop-backlog", "hidden-queue", "counter-drift",
          "marks-misplaced", "total-budget"}) {
        EXPECT_THAT(rules_of(diagnosis::diagnose(last_look_at(*run_of(sick_scenario(rule))))),
                    testing::Contains(testing::EndsWith(rule)));
    }
    for (const std::string_view rule : diagnosis::rule_names()) {
        EXPECT_EQ(problems_of(diagnosis::diagnose(last_look_at(*run_of(healthy_scenario(rule))))),
                  Rules{})
            << rule;
    }
}

const std::string one_task_waits =
    R"({"kind":"channel_opened","channel":1,"thread":"loop","executor":"loop","entry_overhead":96}
{"kind":"task_queued","channel":1,"thread":"app","subject":1,"executor":"loop","label":"flush"}
)";

TEST(RealRun, LoopThatIsAwakeAndGetsToNothingIsBlocked) {
    const std::string later =
        R"({"kind":"task_started","time":3000000000,"channel":1,"thread":"loop","subject":1,"executor":"loop"})"
        "\n";
    const diagnosis::Report report = diagnosis_of_lines(R"("tasks")", one_task_waits + later);
    ASSERT_EQ(rules_of(report), Rules{"blocked-loop"});
    EXPECT_THAT(report.findings.front().summary, testing::HasSubstr("for 3 s"));

    EXPECT_EQ(rules_of(diagnosis_of_lines(R"("tasks")", one_task_waits +
                                                            R"({"kind":"gap","events":9})"
                                                            "\n" +
                                                            later)),
              Rules{});
    const diagnosis::Report unrecorded = diagnosis_of_lines("", one_task_waits + later);
    EXPECT_EQ(rules_of(unrecorded), Rules{});
    EXPECT_TRUE(undecided_in(unrecorded).contains("blocked-loop"));
}

TEST(RealRun, BusyLoopIsNotBlocked) {
    std::string lines = one_task_waits;
    for (int task = 1; task < 50; ++task) {
        const std::string common = R"(","channel":1,"thread":"loop","executor":"loop","time":)" +
                                   std::to_string(task) + R"(00000000,"subject":)";
        lines += R"({"kind":"task_queued)" + common + std::to_string(task + 1) + "}\n";
        lines += R"({"kind":"task_started)" + common + std::to_string(task) + "}\n";
    }
    EXPECT_EQ(rules_of(diagnosis_of_lines(R"("tasks")", lines)), Rules{});
}

TEST(PartialRun, GapAnywhereInAHealthyRunRaisesNoAlarm) {
    const trace::Trace whole = run_of(std::string(typical_scenario) + "wait 10s")->trace();
    ASSERT_EQ(problems_of(diagnosis::diagnose(whole)), Rules{});
    for (const trace::Id channel : {0U, 1U}) {
        for (std::ptrdiff_t first = 0; first + 9 < std::ssize(whole.events); ++first) {
            trace::Trace cut = whole;
            const auto place =
                cut.events.erase(cut.events.begin() + first, cut.events.begin() + first + 9);
            cut.events.insert(place,
                              {.values = {9}, .channel = channel, .kind = trace::EventKind::gap});
            EXPECT_EQ(problems_of(diagnosis::diagnose(cut)), Rules{}) << channel << " at " << first;
        }
    }
}

TEST(PartialRun, HealthyRunCutOffOrJoinedAnywhereRaisesNoAlarm) {
    const playback::SharedRun run = run_of(typical_scenario);
    for (std::size_t count = 1; count < run->size(); ++count) {
        trace::Trace head = run->trace();
        trace::Trace tail = head;
        head.events.resize(count);
        tail.events.erase(tail.events.begin(),
                          tail.events.begin() + static_cast<std::ptrdiff_t>(count));
        EXPECT_EQ(problems_of(diagnosis::diagnose(head)), Rules{}) << count;
        EXPECT_EQ(problems_of(diagnosis::diagnose(tail, run->timeline().snapshot_after(count))),
                  Rules{})
            << count;
    }
}

TEST(PartialRun, SavedTraceGetsTheSameFindingsAsItsScenario) {
    for (const std::string_view rule : diagnosis::rule_names()) {
        const playback::SharedRun run = run_of(sick_scenario(rule));
        std::stringstream file;
        trace::write_trace(file, run->trace());
        const diagnosis::Report again = diagnosis::diagnose(trace::read_trace(file, "saved").trace);
        ASSERT_EQ(rules_of(again), rules_of(run->diagnosis())) << rule;
        EXPECT_EQ(again.findings.at(0).summary, run->diagnosis().findings.at(0).summary);
    }
}

// The count is right in all of these, however wild they are.
TEST(PartialRun, PortsOwnCountNeverDrifts) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const playback::SharedRun run = run_of(random_scenario(seed));
        for (const std::size_t end : run->positions_of(playback::Landmark::step_end)) {
            trace::Trace head = run->trace();
            head.events.resize(end);
            for (const diagnosis::Finding& finding : diagnosis::diagnose(head).findings) {
                EXPECT_THAT(finding.summary, testing::Not(testing::HasSubstr("account for")))
                    << seed << " at " << end;
            }
        }
    }
}

TEST(PartialRun, NonsenseGivesAReportThatIsSafeToShow) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        const playback::SharedRun run = nonsense_run(seed);
        const diagnosis::Report& report = run->diagnosis();
        EXPECT_EQ(text::printable(report.headline), report.headline);
        for (const diagnosis::Finding& finding : report.findings) {
            EXPECT_LE(finding.moment, run->size());
            EXPECT_EQ(text::printable(finding.summary), finding.summary);
        }
    }
}

}  // namespace
}  // namespace highwater::test
