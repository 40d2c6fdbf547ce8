#include "lessons/harness/schedules.hpp"

#include <fmt/core.h>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "highwater/sim/explorer.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "lessons/harness/blocking.hpp"
#include "lessons/harness/cues.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

/// AddressSanitizer prepares a new thread's whole stack, and each schedule starts several threads.
void use_small_stacks() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{256} << 10);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

/// The threads take turns, and a turn passes soonest between threads of one processor.
void stay_on_this_processor() {
    cpu_set_t here{};
    CPU_SET(static_cast<std::size_t>(::sched_getcpu()), &here);
    ::sched_setaffinity(0, sizeof here, &here);
}

sim::SearchResult search_or_fail(const sim::Program& program, const sim::SearchOptions& options,
                                 const Advice& advice) {
    stay_on_this_processor();
    use_small_stacks();
    forbid_blocking("No pause is long enough for every schedule, so never wait for the clock.");
    sim::SearchResult result;
    try {
        result = sim::explore(program, options);
    } catch (const std::logic_error& error) {
        expect_that(false, fmt::format("The search had to stop: {}.", error.what()));
    }
    if (const auto& run = result.failure) {
        const sim::Finding& finding = run->outcome.finding.value();
        keep(*run);
        expect_that(false, fmt::format("{}: {}.\n{}\nThe schedule that shows it:\n{}",
                                       name_of(finding.kind), finding.summary, advice(finding),
                                       story_of(*run)));
    }
    return result;
}

}  // namespace

void expect_under_every_schedule(const sim::Program& program, int preemptions,
                                 const Advice& advice) {
    const sim::SearchResult result =
        search_or_fail(program, {.preemption_bound = preemptions}, advice);
    expect_that(result.clean_bound >= preemptions, "There are too many schedules to try them all.");
    keep(replay(program, {}));
}

void expect_under_some_schedules(const sim::Program& program, int random_ones,
                                 const Advice& advice) {
    search_or_fail(program, {.preemption_bound = 0, .max_schedules = 1}, advice);
    search_or_fail(program, {.seed = 1, .max_schedules = random_ones}, advice);
}

void keep(const sim::Replay& run) {
    std::ofstream file(Recording::file);
    trace::write_trace(file, with_ending(run));
}

std::string story_of(const sim::Replay& run) {
    constexpr std::size_t most_lines = 30;
    const std::size_t first = run.story.size() - std::min(run.story.size(), most_lines);
    std::string text = first > 0 ? "...\n" : "";
    for (std::size_t index = first; index < run.story.size(); ++index) {
        text += fmt::format("{}. {}\n", index + 1, run.story[index]);
    }
    return text;
}

}  // namespace highwater::lessons
