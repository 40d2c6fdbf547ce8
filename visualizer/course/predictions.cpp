#include "visualizer/course/predictions.hpp"

#include <algorithm>

#include "visualizer/course/moment.hpp"

namespace highwater::course {

std::optional<std::size_t> answer_to(const Page& page, const LessonProgress& progress) {
    if (!page.prediction || !progress.answers.contains(page.prediction->id)) {
        return std::nullopt;
    }
    const auto& choices = page.prediction->choices;
    const auto chosen =
        std::ranges::find(choices, progress.answers.at(page.prediction->id), &Choice::id);
    return chosen == choices.end() ? std::nullopt
                                   : std::optional<std::size_t>(chosen - choices.begin());
}

std::optional<std::size_t> events_before_a_prediction(std::span<const Page> pages,
                                                      const LessonProgress& progress,
                                                      std::string_view run,
                                                      const trace::Trace& trace) {
    std::optional<std::size_t> fewest;
    for (const Page& page : pages) {
        const Stage& stage = page.stage;
        if (page.prediction && !answer_to(page, progress) &&
            (run == stage.run || run == stage.beside)) {
            // A page's moments are those of its first run, and the second may not have them.
            const std::size_t events = locate(run == stage.run ? stage.from : "start", trace);
            fewest = std::min(fewest.value_or(events), events);
        }
    }
    return fewest;
}

std::string point_to_state(const Chapter& chapter, std::size_t page,
                           const LessonProgress& progress) {
    const std::string& point = chapter.pages.at(page).point;
    for (std::size_t back = 0; back <= page && chapter.pages[page - back].point == point; ++back) {
        const std::size_t index = page - back;
        const Page& source = chapter.pages[index];
        if ((source.shows_solution && !progress.may_see_solution()) ||
            (index < page && source.prediction && !answer_to(source, progress))) {
            return {};
        }
    }
    return point;
}

}  // namespace highwater::course
