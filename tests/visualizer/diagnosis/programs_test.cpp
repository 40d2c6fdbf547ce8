// The diagnosis of the lessons' programs and of the races, none of which was written for it.
#include "lessons/programs/programs.hpp"

#include <gmock/gmock.h>

#include <map>

#include "highwater/races/catalogue.hpp"
#include "highwater/sim/explorer.hpp"
#include "visualizer/diagnosis/findings.hpp"

namespace highwater::test {
namespace {

diagnosis::Report diagnosis_of_program(std::string_view name) {
    return diagnosis::diagnose(lessons::record_program(name).value());
}

TEST(DiagnosisOfLessons, EachBrokenProgramGetsItsFindingFirst) {
    const std::map<std::string_view, std::string> causes{{"eager_export", "ignores-backpressure"},
                                                         {"late_flag", "ignores-backpressure"},
                                                         {"trusting_pump", "note: reentrant-write"},
                                                         {"blind_sender", "blind-estimate"},
                                                         {"weighed_invoices", "hidden-queue"},
                                                         {"locked_client", "reordered"},
                                                         {"counting_batcher", "flush-lost"},
                                                         {"timed_download", "close-loses-data"},
                                                         {"missing_part", "unseen-failure"},
                                                         {"greedy_proxy", "reads-while-blocked"},
                                                         {"waiting_proxy", "blocked-loop"},
                                                         {"default_marks", "marks-misplaced"},
                                                         {"first_gate", "never-flushed"},
                                                         {"missed_signal", "lost-wakeup"},
                                                         {"missed_with_big_marks", "lost-wakeup"},
                                                         {"closed_gate", "lost-wakeup"}};
    for (const auto& [program, cause] : causes) {
        const Rules rules = rules_of(diagnosis_of_program(program));
        EXPECT_EQ(rules.empty() ? "" : rules.front(), cause)
            << program << testing::PrintToString(rules);
    }
}

TEST(DiagnosisOfLessons, NoRepairedProgramGetsAProblem) {
    for (const char* program :
         {"paced_export", "guarded_pump", "counting_sender", "queueing_client", "prompt_batcher",
          "stock_consolidation", "patient_download", "pausing_proxy", "sound_gate"}) {
        EXPECT_EQ(problems_of(diagnosis_of_program(program)), Rules{}) << program;
    }
    EXPECT_EQ(rules_of(diagnosis_of_program("guarded_pump")), Rules{});
}

TEST(DiagnosisOfRaces, LosingScheduleOfEachGetsItsFinding) {
    const std::map<std::string_view, std::string> causes{
        {"lost-wakeup", "lost-wakeup"},          {"lost-wakeup-big-marks", "lost-wakeup"},
        {"wait-without-flush", "never-flushed"}, {"close-never-signals", "lost-wakeup"},
        {"overtaking-write", "reordered"},       {"blocking-the-loop", "blocked-loop"},
        {"stuck-unwritable", "counter-drift"}};
    for (const auto& [race, cause] : causes) {
        const sim::Replay lost = sim::explore(races::named(race).program).failure.value();
        EXPECT_THAT(problems_of(diagnosis::diagnose(lost.trace)), testing::Contains(cause)) << race;
    }
}

}  // namespace
}  // namespace highwater::test
