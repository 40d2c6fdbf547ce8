#include "visualizer/screens/exercise_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "visualizer/base/shell.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/screens/reviewing.hpp"
#include "visualizer/screens/trace_screen.hpp"
#include "visualizer/text/incident_words.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {
namespace {

namespace keys = text::keys;
using widgets::Flow;

constexpr layout::Point card_padding{14, 10};
constexpr float buttons_height = 32;
constexpr float languages_height = 30;
constexpr float progress_height = 22;

std::optional<std::string> contents_of(const std::filesystem::path& file) {
    try {
        return read_file(file);
    } catch (const UserError&) {
        return std::nullopt;
    }
}

/// All of it, with every step, and no line wrapped.
std::string as_text(const course::CheckResult& result) {
    std::string text;
    const auto add = [&text](const std::string& part) {
        text += part.empty() || part.ends_with('\n') ? part : part + '\n';
    };
    add(result.test);
    add(result.message);
    for (std::size_t index = 0; index < result.steps.size(); ++index) {
        add(fmt::format("{}. {}", index + 1, result.steps[index]));
    }
    add(result.details);
    std::ranges::for_each(result.notes, add);
    return text;
}

}  // namespace

ExerciseCard::ExerciseCard(Host& host, Study& study, const course::Lesson& lesson)
    : host_(host), study_(study), lesson_(lesson.in(study.language_for(lesson))) {
    read_files();
}

void ExerciseCard::read_files() {
    has_file_ = contents_of(study_.classroom().workspace.file_of(lesson_)).has_value();
    solution_ = contents_of(lesson_.exercise.solution).value_or("");
}

void ExerciseCard::poll(widgets::Ui& ui) {
    if (const auto language = std::exchange(chosen_, std::nullopt);
        language && language != lesson_.exercise.language) {
        choose(*language);
    }
    if (!check_) {
        return;
    }
    ui.keep_drawing();
    std::optional<course::CheckResult> result = check_->take_result();
    if (!result) {
        return;
    }
    check_.reset();
    read_files();
    study_.reload(lesson_);
    if (result->verdict == course::Verdict::cancelled) {
        return;
    }
    review_ = take_review(*result, lesson_.exercise);
    result_ = std::move(result);
    reveal_result_ = true;
}

void ExerciseCard::draw(widgets::Ui& ui, Flow& flow, panels::Prose& prose) {
    const layout::BoxStyle style{ui.colours().well, ui.colours().border, 8};
    flow.card(style, card_padding, [&](Flow& card) { draw_heading(ui, card); });
    flow.take(12);
    if (result_ && !check_) {
        const Rect place =
            flow.card(style, card_padding, [&](Flow& card) { draw_result(ui, card); });
        if (std::exchange(reveal_result_, false)) {
            ui.scroll_into_view(place);
        }
        flow.take(12);
    }
    draw_help(ui, flow, prose);
}

float ExerciseCard::pinned_height() const {
    return buttons_height + (lesson_.twin ? languages_height : 0) +
           (check_ || result_ ? progress_height : 0);
}

void ExerciseCard::draw_pinned(widgets::Ui& ui, Rect area) {
    const Rect row = area.cut_bottom(buttons_height, 2);
    if (lesson_.twin) {
        draw_languages(ui, area.cut_bottom(languages_height).inset(0, 2).moved({0, -2}));
    }
    if (check_) {
        ui.label(area, ui.excerpt(check_->activity() + "…", Font::body, area.w), Font::body,
                 ui.colours().flushed);
    } else if (result_) {
        ui.label(
            area,
            result_->tests_total > 0
                ? words::tests_pass(result_->tests_passed, result_->tests_total)
                : std::string(words::no_test_ran),
            Font::body,
            result_->verdict == course::Verdict::passed ? ui.colours().good : ui.colours().bad);
    }
    draw_buttons(ui, row);
}

void ExerciseCard::draw_heading(widgets::Ui& ui, Flow& card) const {
    const layout::Palette& colours = ui.colours();
    const course::LessonProgress progress = study_.progress_of(lesson_);
    const bool all_pass = progress.passed && progress.tests_passed == progress.tests_total;
    std::string status(all_pass ? words::passed : words::not_checked);
    if (progress.tests_total > 0) {
        status = words::tests_pass(progress.tests_passed, progress.tests_total);
    }
    Rect heading = card.take(18, 2);
    ui.caption(heading.cut_left(90), words::exercise);
    ui.label(heading, result_ && result_->tests_total == 0 ? "" : status, Font::small,
             all_pass                   ? colours.good
             : progress.tests_total > 0 ? colours.unflushed
                                        : colours.muted,
             Align::right);
    card.text(lesson_.exercise.task, Font::prose, colours.text, 6);
    if (is_incident_) {
        ui.label(card.take(22), words::start_with_incident, Font::small, colours.muted);
        card.text(study_.classroom().command("incident"), Font::code, colours.text, 6);
    }

    const std::filesystem::path file = study_.classroom().workspace.file_of(lesson_);
    Rect row = card.take(22);
    if (widgets::button(ui, row.cut_right(76, 4), words::copy_path,
                        {.key = keys::copy_path, .font = Font::small})) {
        ui.copy(absolute_path(file));
        host_.tell(words::copied_path(absolute_path(file).string()));
    }
    ui.label(row, has_file_ || is_incident_ ? words::edit_file : words::file_to_come, Font::small,
             colours.muted);
    card.text(for_shell(file), Font::code, colours.text);
}

void ExerciseCard::draw_languages(widgets::Ui& ui, Rect row) {
    using course::Language;
    for (const Language language : {Language::java, Language::cpp}) {
        const bool is_chosen = language == lesson_.exercise.language;
        if (widgets::button(ui, row.cut_left(64, 6),
                            language == Language::java ? words::in_java : words::in_cpp,
                            {.key = is_chosen ? keys::Key{} : keys::language,
                             .selected = is_chosen,
                             .enabled = is_chosen || !check_})) {
            chosen_ = language;
            ui.keep_drawing();
        }
    }
    ui.label(
        row,
        lesson_.exercise.language == Language::java ? words::runs_on_netty : words::runs_on_port,
        Font::small, ui.colours().muted);
}

/// The last result was about the other language's file.
void ExerciseCard::choose(course::Language language) {
    lesson_ = lesson_.in(language);
    result_.reset();
    review_.reset();
    read_files();
    study_.update(lesson_, [language](course::LessonProgress& saved) {
        saved.language = language;
        saved.tests_passed = saved.tests_total = 0;
    });
}

void ExerciseCard::draw_buttons(widgets::Ui& ui, Rect row) {
    const float unit = (row.w - 12) / 10;
    if (widgets::button(ui, row.cut_left(unit * 2.9F, 6), check_ ? words::stop : words::check,
                        {.key = keys::check, .selected = true})) {
        const course::Classroom& room = study_.classroom();
        if (check_) {
            check_->cancel();
        } else {
            check_ = std::make_unique<course::BackgroundCheck>(room.installation, lesson_,
                                                               room.workspace);
        }
    }

    const course::LessonProgress progress = study_.progress_of(lesson_);
    const bool has_hints = progress.hints_shown < lesson_.exercise.hints.size();
    if (widgets::button(ui, row.cut_left(unit * 2.9F, 6), has_hints ? words::hint : words::solution,
                        {.key = has_hints ? keys::hint : keys::solution,
                         .enabled = has_hints || !progress.solution_shown})) {
        study_.update(lesson_, [&](course::LessonProgress& saved) {
            saved.hints_shown =
                std::max(saved.hints_shown, progress.hints_shown + (has_hints ? 1 : 0));
            saved.solution_shown = saved.solution_shown || !has_hints;
        });
        reveal_help_ = true;
    }
    if (widgets::button(ui, row, words::show_my_run,
                        {.key = keys::my_run, .enabled = review_.has_value()})) {
        show_my_run();
    }
}

void ExerciseCard::show_my_run() const {
    if (review_->reference->size() > 0) {
        host_.tabs().open<CompareScreen>().review(*review_);
        return;
    }
    TraceScreen& alone = host_.tabs().open<TraceScreen>();
    alone.show(review_->mine, review_->failure);
    alone.player().seek(alone.player().length());
    if (lesson_.exercise.explores) {
        alone.stages().set_parts({text::Part::lanes, text::Part::gauge});
    }
}

void ExerciseCard::draw_result(widgets::Ui& ui, Flow& card) const {
    const layout::Palette& colours = ui.colours();
    const bool passed = result_->verdict == course::Verdict::passed;
    Rect heading = card.take(22, 4);
    if (widgets::button(ui, heading.cut_right(86, 4), words::copy_result,
                        {.key = keys::copy, .font = Font::small})) {
        ui.copy(as_text(*result_));
        host_.tell(std::string(words::result_copied));
    }
    ui.caption(heading, words::result_caption);
    card.text(result_->test, Font::strong, colours.bad, 2);
    card.text(result_->message, Font::body,
              passed                  ? colours.good
              : result_->test.empty() ? colours.bad
                                      : colours.text,
              6);

    constexpr std::size_t most_steps = 8;
    const std::vector<std::string>& steps = result_->steps;
    if (!steps.empty()) {
        card.text(words::steps_so_far, Font::small, colours.muted);
    }
    for (std::size_t index = steps.size() - std::min(steps.size(), most_steps);
         index < steps.size(); ++index) {
        card.text(fmt::format("{}. {}", index + 1, steps[index]), Font::small,
                  index + 1 == steps.size() ? colours.text : colours.muted);
    }
    if (!result_->details.empty()) {
        card.take(6);
        card.code(result_->details, "", 4);
    }
    for (const std::string& note : result_->notes) {
        card.text(note, Font::small, colours.unflushed, 2);
    }
}

void ExerciseCard::draw_help(widgets::Ui& ui, Flow& flow, panels::Prose& prose) {
    const course::LessonProgress progress = study_.progress_of(lesson_);
    const std::vector<course::Hint>& hints = lesson_.exercise.hints;
    Rect latest;
    for (std::size_t index = 0; index < std::min(progress.hints_shown, hints.size()); ++index) {
        latest = flow.card({{}, ui.colours().border, 8}, card_padding, [&](Flow& card) {
            ui.caption(card.take(18, 2), words::hint_of(index + 1, hints.size()));
            for (const text::Block& block : hints[index].blocks) {
                prose.draw(card, block, Font::body);
            }
            card.take(-8);
        });
        flow.take(12);
    }
    if (progress.solution_shown) {
        latest = flow.take(18, 2);
        ui.caption(latest, words::solution_caption);
        latest.h = ui.screen().h;
        prose.draw_snippet(flow, solution_,
                           lesson_.exercise.language == course::Language::java ? "java" : "cpp");
    }
    if (std::exchange(reveal_help_, false)) {
        ui.scroll_into_view(latest);
    }
}

}  // namespace highwater::screens
