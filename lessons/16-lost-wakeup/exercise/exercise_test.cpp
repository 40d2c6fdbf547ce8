#include <gtest/gtest.h>

#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/schedules.hpp"

namespace highwater::lessons {
namespace {

using sim::FindingKind;

void expect_no_hang(const proxy::Query& query, int preemptions, const std::string& if_stuck) {
    const auto advice = [&](const sim::Finding& finding) -> std::string {
        switch (finding.kind) {
            case FindingKind::lost_wakeup:
                return "The signal came between the look and the wait. Look while holding the "
                       "lock that the signal needs.";
            case FindingKind::deadlock:
                return finding.summary.find("waits for the lock") != std::string::npos
                           ? "A thread holds the lock while it waits for something that needs it."
                           : if_stuck;
            case FindingKind::needs_timeout:
                return "A timeout or a sleep only hides a missing signal, and turns each hang "
                       "into a delay.";
            case FindingKind::never_ends:
                return "Wait for a signal instead of asking again and again.";
            default:
                return "Return true only for a writable channel and false only for a closed one, "
                       "and leave the marks alone: higher ones only make the race rarer.";
        }
    };
    expect_under_every_schedule(proxy::program(make_gate, query), preemptions, advice);
}

TEST(Gate, YourScheduleHangsTheSecondAttempt) {
    const sim::Replay run =
        play_cues(proxy::program(proxy::FlushingGate::make, {}), losing_schedule());
    keep(run);
    expect_that(run.outcome.finding && run.outcome.finding->kind == FindingKind::lost_wakeup,
                "Under your schedule the worker does not hang. For that, the signal has to find "
                "nobody waiting, after the worker has decided to wait. What happened:\n" +
                    story_of(run));
}

TEST(Gate, AClosedChannelLetsTheWorkerGo) {
    expect_no_hang({.rows = {3000, 3000, 3000}, .client = proxy::Reader::stalls_and_is_closed}, 1,
                   "A close fires no writability event, and leaves the channel unwritable for "
                   "good. It needs a signal of its own, and the worker has to ask for it.");
}

TEST(Gate, TheChannelMayDrainAtAnyMoment) {
    expect_no_hang({.flushes_each_row = true}, 1,
                   "When the channel turns writable, the handler has to signal.");
}

TEST(Gate, AReadingClientGetsEveryRow) {
    expect_no_hang({}, 2,
                   "The rows that the worker waits for can drain only if they were flushed, and "
                   "then the handler has to signal.");
}

}  // namespace
}  // namespace highwater::lessons
