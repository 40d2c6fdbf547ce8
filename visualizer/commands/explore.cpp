#include "visualizer/commands/explore.hpp"

#include <fmt/core.h>

#include <chrono>
#include <iostream>

#include "highwater/races/catalogue.hpp"
#include "highwater/sim/explorer.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/playback/loading.hpp"
#include "visualizer/text/numbers.hpp"

namespace highwater::commands {
namespace {

constexpr std::int64_t random_schedules = 10'000;

void list_programs() {
    for (const races::Race& race : races::all()) {
        fmt::print("{:29}{}\n", race.name, race.summary);
    }
    fmt::print(
        "\n`highwater explore NAME` searches one. `highwater show NAME` lets you play the "
        "scheduler.\n");
}

/// Speaks up every two seconds, on standard error.
std::function<bool(std::int64_t)> progress_reporter() {
    using Clock = std::chrono::steady_clock;
    return [last = Clock::now()](std::int64_t schedules) mutable {
        if (Clock::now() - last >= std::chrono::seconds(2)) {
            last = Clock::now();
            std::cerr << "... " << text::grouped(schedules) << " schedules so far\n";
        }
        return true;
    };
}

ExitStatus report(sim::Replay replay, const ExploreOptions& options) {
    fmt::print("{}", replay.report());
    if (options.output.empty()) {
        fmt::print("To watch it: highwater show {} --replay '{}'{}\n", options.name,
                   sim::to_text(replay.outcome.schedule()),
                   options.netty.empty() ? "" : " --netty " + options.netty);
    } else {
        replay.trace.header.title = options.name;
        playback::save_file(options.output,
                            [&](std::ostream& out) { trace::write_trace(out, replay.trace); });
    }
    return replay.outcome.finding ? ExitStatus::check_failed : ExitStatus::ok;
}

void report_no_finding(const sim::SearchResult& result, const sim::SearchOptions& search) {
    fmt::print("Nothing found in {} schedules", text::grouped(result.schedules));
    if (search.seed) {
        fmt::print(", drawn at random from seed {}.\n", *search.seed);
    } else if (result.clean_bound == search.preemption_bound) {
        fmt::print(": all that have at most {} preemptions.\n", result.clean_bound);
    } else {
        fmt::print(". The search gave up before it had tried all with {} preemptions.\n",
                   result.clean_bound + 1);
    }
    fmt::print("That proves nothing about other schedules, nor about weak memory ordering.\n");
}

}  // namespace

ExitStatus run(const ExploreOptions& options) {
    if (options.name.empty()) {
        list_programs();
        return ExitStatus::ok;
    }
    const races::Race& race = races::named(options.name);
    sim::SearchOptions search{.preemption_bound = options.bound,
                              .seed = options.seed,
                              .on_progress = progress_reporter()};
    search.max_schedules =
        options.schedules.value_or(options.seed ? random_schedules : search.max_schedules);
    search.release = options.netty.empty() ? search.release : find_release(options.netty);
    if (options.replay) {
        return report(
            sim::replay(race.program, sim::parse_schedule(*options.replay),
                        options.stop ? sim::AfterSchedule::stop : sim::AfterSchedule::finish,
                        *search.release),
            options);
    }
    sim::SearchResult result = sim::explore(race.program, search);
    if (!result.failure) {
        report_no_finding(result, search);
        return ExitStatus::ok;
    }
    fmt::print("Schedules tried: {}.\n", text::grouped(result.schedules));
    return report(std::move(*result.failure), options);
}

}  // namespace highwater::commands
