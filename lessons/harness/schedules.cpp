#include "lessons/harness/schedules.hpp"

#include <fmt/core.h>

#include <fstream>

#include "highwater/sim/explorer.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "lessons/harness/cues.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {

void expect_under_every_schedule(const sim::Program& program, int preemptions,
                                 const Advice& advice) {
    const sim::SearchResult result = sim::explore(program, {.preemption_bound = preemptions});
    if (const auto& run = result.failure) {
        const sim::Finding& finding = run->outcome.finding.value();
        keep(*run);
        expect_that(false, fmt::format("{}: {}.\n{}\nThe schedule that shows it:\n{}",
                                       name_of(finding.kind), finding.summary, advice(finding),
                                       story_of(*run)));
    }
    expect_that(result.clean_bound >= preemptions, "There are too many schedules to try them all.");
    keep(replay(program, {}));
}

void keep(const sim::Replay& run) {
    std::ofstream file(Recording::file);
    trace::write_trace(file, with_ending(run));
}

std::string story_of(const sim::Replay& run) {
    std::string text;
    for (std::size_t index = 0; index < run.story.size(); ++index) {
        text += fmt::format("{}. {}\n", index + 1, run.story[index]);
    }
    return text;
}

}  // namespace highwater::lessons
