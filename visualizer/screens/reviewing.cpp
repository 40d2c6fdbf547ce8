#include "visualizer/screens/reviewing.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "visualizer/base/strings.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/embedded/outline.hpp"
#include "visualizer/embedded/source_lines.hpp"
#include "visualizer/playback/source_guide.hpp"
#include "visualizer/text/source_words.hpp"

namespace highwater::screens {
namespace {

/// The events of the solution's run in the step that the learner's ends in.
course::EventRange step_that_failed(const Review& review) {
    const std::vector<course::EventRange> steps = course::steps_of(review.reference->trace());
    return steps[std::min(course::steps_of(review.mine->trace()).size(), steps.size()) - 1];
}

/// The learner's version of the first function that the solution makes an event in; or zero.
std::size_t line_that_should_act(const Review& review, const course::Exercise& exercise) {
    const trace::Trace& solution = review.reference->trace();
    const course::EventRange step = step_that_failed(review);
    for (std::size_t index = step.begin; index < step.end; ++index) {
        const trace::Site& site = solution.tables.sites[solution.events[index].site];
        if (site.file == exercise.replaces) {
            return embedded::line_of_definition(review.mine->listing().text, site.function);
        }
    }
    return 0;
}

/// A function that assigns to nothing traced makes no event. But a frame may name it, or the step
/// of the test that calls it: "remove_bytes(200)".
std::size_t last_function_called(const playback::Run& mine, std::size_t since) {
    const trace::Tables& tables = mine.trace().tables;
    const embedded::Outline outline(mine.listing().text);
    std::vector<bool> is_tried(tables.frames.size());
    for (std::size_t position = mine.size(); position > since; --position) {
        for (auto frame = mine.event_at(position)->frame; frame != 0 && !is_tried[frame];
             frame = tables.frames[frame].caller) {
            is_tried[frame] = true;
            if (const auto* head =
                    outline.find_function(tables.name(tables.frames[frame].function))) {
                return head->line;
            }
        }
    }
    const std::string& step = tables.name(mine.timeline().snapshot_after(mine.size()).step_text);
    const auto* head = after(step, "(") ? outline.find_function(before(step, "(")) : nullptr;
    return head != nullptr ? head->line : 0;
}

/// The learner's line at which a thread waits when the run ends; or zero.
std::size_t line_that_waits(const playback::Run& mine) {
    const trace::Snapshot end = mine.timeline().snapshot_after(mine.size());
    std::set<trace::NameId> threads_seen;
    for (std::size_t position = mine.size(); position > 0; --position) {
        const trace::Event& event = *mine.event_at(position);
        const trace::Site& site = mine.trace().tables.sites[event.site];
        if (event.kind == trace::EventKind::wait_began &&
            threads_seen.insert(event.thread).second && end.thread(event.thread).wait &&
            site.file == mine.listing().file) {
            return site.line;
        }
    }
    return 0;
}

panels::Failure failure_in(const Review& review, const course::CheckResult& result,
                           const course::Exercise& exercise, std::size_t cited_line) {
    using About = text::Sentence<"file", "line">;
    const auto at = [&](std::size_t line, About about, bool starts_function) {
        return panels::Failure{result.test,
                               result.message,
                               line,
                               about(exercise.file_name, line),
                               step_that_failed(review).end,
                               starts_function};
    };
    if (cited_line != 0) {
        return at(cited_line, words::line_that_is_cited, false);
    }
    if (const std::size_t line = line_that_waits(*review.mine); line != 0) {
        return at(line, words::line_that_waits, false);
    }
    playback::SourceGuide guide;
    const std::optional<std::size_t> last = guide.last_in_listing(*review.mine);
    // A line of an earlier step is less to blame than a function that should have acted in this
    // one.
    if (const std::size_t step = course::steps_of(review.mine->trace()).back().begin;
        last.value_or(0) <= step && !exercise.replaces.empty()) {
        if (const std::size_t line = line_that_should_act(review, exercise); line != 0) {
            return at(line, words::line_that_did_nothing, true);
        }
        if (const std::size_t line = last_function_called(*review.mine, last ? step : 0);
            line != 0) {
            return at(line, words::function_before_failure, true);
        }
    }
    const playback::SourceLine line =
        last ? guide.line_at(*review.mine, *last) : playback::SourceLine{};
    const bool is_method = line.role == playback::SourceLine::Role::handler;
    return at(line.place.line,
              is_method ? words::function_before_failure : words::line_before_failure, is_method);
}

}  // namespace

std::optional<Review> take_review(course::CheckResult& result, const course::Exercise& exercise) {
    std::optional<course::LearnerRun> run = std::exchange(result.run, std::nullopt);
    if (!run) {
        return std::nullopt;
    }
    const std::size_t position = std::min(run->first_difference + 1, run->trace.events.size());
    Review review{std::make_shared<const playback::Run>(
                      std::move(run->trace),
                      playback::Listing{std::move(run->source_file), std::move(run->source_text)}),
                  playback::share(std::move(run->reference)), position};
    if (result.verdict != course::Verdict::passed) {
        review.failure = failure_in(review, result, exercise, run->cited_line);
    }
    return review;
}

}  // namespace highwater::screens
