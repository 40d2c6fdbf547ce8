#include "visualizer/desktop/commands/explore.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <span>

#include "highwater/races/catalogue.hpp"
#include "highwater/sim/explorer.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/base/shell.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/course/cue_reader.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/printing/page_printer.hpp"
#include "visualizer/text/columns.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::commands {
namespace {

constexpr std::int64_t random_schedules = 10'000;

std::string suggestion(const ExploreOptions& options, std::string_view arguments) {
    return command_in(course::Workspace(options.workspace), arguments);
}

void list_programs(printing::PagePrinter& out, const ExploreOptions& options) {
    for (const races::Race& race : races::all()) {
        out.record(race.summary, text::padded(race.name, 29));
    }
    const std::string example(races::all().front().name);
    out.line();
    out.line(words::to_search(suggestion(options, "explore " + example)));
    out.line(words::to_schedule(suggestion(options, "show " + example)));
}

/// Speaks up every two seconds, on standard error.
std::function<bool(std::int64_t)> progress_reporter() {
    using Clock = std::chrono::steady_clock;
    return [last = Clock::now()](std::int64_t schedules) mutable {
        if (Clock::now() - last >= std::chrono::seconds(2)) {
            last = Clock::now();
            std::cerr << words::schedules_so_far(schedules) << '\n';
        }
        return true;
    };
}

/// A schedule that was given in cues stays in cues, so that a learner meets one notation.
ExitStatus report(printing::PagePrinter& out, sim::Replay replay, const ExploreOptions& options) {
    const std::string given = options.replay.value_or("");
    const bool is_in_cues = course::is_in_cues(given);
    const std::string whole = replay.report();
    const std::vector<std::string_view> lines = split(whole, '\n');
    for (const std::string_view line : std::span(lines).first(lines.size() - 1)) {
        const std::size_t indent = line.find_first_not_of(" 0123456789.");
        out.record(line.substr(std::min(indent, line.size())), line.substr(0, indent));
    }
    if (!is_in_cues) {
        out.line(lines.back());  // The replay string.
    }
    if (options.output.empty()) {
        const std::string schedule = is_in_cues ? given : sim::to_text(replay.outcome.schedule());
        out.line(words::to_watch(suggestion(
            options, fmt::format("show {} --replay {}{}", options.name, shell_word(schedule),
                                 options.netty.empty() ? "" : " --netty " + options.netty))));
    } else {
        replay.trace.header.title = options.name;
        playback::save_file(options.output,
                            [&](std::ostream& file) { trace::write_trace(file, replay.trace); });
    }
    return replay.outcome.finding ? ExitStatus::check_failed : ExitStatus::ok;
}

std::string nothing_found(const sim::SearchResult& result, const sim::SearchOptions& search) {
    if (search.seed) {
        return words::nothing_at_random(result.schedules, std::to_string(*search.seed));
    }
    if (result.clean_bound == search.preemption_bound) {
        return words::nothing_found(result.schedules, result.clean_bound);
    }
    return words::search_gave_up(result.schedules, result.clean_bound + 1);
}

}  // namespace

ExitStatus run(const ExploreOptions& options) {
    printing::PagePrinter out(std::cout, desktop::standard_terminal());
    if (options.name.empty()) {
        list_programs(out, options);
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
            out,
            sim::replay(race.program,
                        course::read_schedule(*options.replay, race.program, *search.release),
                        options.stop ? sim::AfterSchedule::stop : sim::AfterSchedule::finish,
                        *search.release),
            options);
    }
    sim::SearchResult result = sim::explore(race.program, search);
    if (!result.failure) {
        out.record(nothing_found(result, search));
        out.record(words::proves_nothing);
        return ExitStatus::ok;
    }
    out.line(words::schedules_tried(result.schedules));
    return report(out, std::move(*result.failure), options);
}

}  // namespace highwater::commands
