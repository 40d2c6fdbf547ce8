#include <gtest/gtest.h>

#include "lessons/12-who-goes-first/incident/cache_client.hpp"
#include "lessons/harness/schedules.hpp"

namespace highwater::lessons {
namespace {

void expect_ticket_order(const std::vector<cache::Sender>& senders, int preemptions,
                         const std::string& if_overtaken) {
    const auto advice = [&](const sim::Finding& finding) -> std::string {
        switch (finding.kind) {
            case sim::FindingKind::broken_order:
                return finding.summary.find("overtook") != std::string::npos
                           ? if_overtaken
                           : "Every command that gets a ticket must be sent, exactly once.";
            case sim::FindingKind::count_not_zero: return "Every command must be flushed.";
            case sim::FindingKind::failed_check:
                return "Each call returns the next ticket, and none may throw.";
            default:
                return "send() may not wait for the loop or the clock. The loop calls it too, and "
                       "no pause is long enough for every schedule.";
        }
    };
    expect_under_every_schedule(cache::program(make_client, senders), preemptions, advice);
}

constexpr const char* one_road =
    "On the loop a write goes straight into the list, ahead of those in the task queue. All "
    "commands must take the same road, and join it in ticket order.";

TEST(Tickets, OneWorkerKeepsItsOwnOrder) {
    expect_ticket_order({{"worker", {"GET alice;", "GET bob;"}}}, 1, one_road);
}

TEST(Tickets, TwoWorkersKeepTicketOrder) {
    expect_ticket_order({{"worker", {"GET alice;"}}, {"other", {"GET bob;"}}}, 1,
                        "Another thread got in between the ticket and the place in the queue. "
                        "Take both under the one lock.");
}

TEST(Tickets, TheLoopKeepsItsOwnOrder) {
    expect_ticket_order({{"timer", {"PING;", "INFO;"}}}, 2, one_road);
}

TEST(Tickets, AHeartbeatNeitherOvertakesNorIsOvertaken) {
    expect_ticket_order({{"timer", {"PING;"}}, {"worker", {"GET alice;"}}}, 2, one_road);
}

}  // namespace
}  // namespace highwater::lessons
