#include "visualizer/screens/reviewing.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "visualizer/course/moment.hpp"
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
    for (std::size_t index = step.begin; index < step.end && !exercise.replaces.empty(); ++index) {
        const trace::Site& site = solution.tables.sites[solution.events[index].site];
        if (site.file == exercise.replaces) {
            return embedded::line_of_definition(review.mine->listing().text, site.function);
        }
    }
    return 0;
}

panels::Failure failure_in(const Review& review, const course::CheckResult& result,
                           const course::Exercise& exercise, std::size_t cited_line) {
    const auto at = [&](std::size_t line, std::string about_line) {
        return panels::Failure{result.test, result.message, line, std::move(about_line),
                               step_that_failed(review).end};
    };
    const std::string& file = exercise.file_name;
    if (cited_line != 0) {
        return at(cited_line, words::line_that_is_cited(file, cited_line));
    }
    playback::SourceGuide guide;
    const std::optional<std::size_t> last = guide.last_in_listing(*review.mine);
    // A function that does nothing makes no event, and the line before it is not to blame.
    if (last.value_or(0) <= course::steps_of(review.mine->trace()).back().begin) {
        if (const std::size_t line = line_that_should_act(review, exercise); line != 0) {
            return at(line, words::line_that_did_nothing(file, line));
        }
    }
    if (!last) {
        return at(0, words::no_line_of_yours(file));
    }
    const std::size_t line = guide.line_at(*review.mine, *last).place.line;
    return at(line, words::line_before_failure(file, line));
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
