#include "visualizer/screens/lesson_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <stdexcept>
#include <utility>

#include "visualizer/course/moment.hpp"
#include "visualizer/course/predictions.hpp"
#include "visualizer/panels/scrolling.hpp"
#include "visualizer/screens/races_screen.hpp"
#include "visualizer/screens/sandbox_screen.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {

namespace keys = text::keys;
using Kind = text::Block::Kind;
using widgets::Flow;

namespace {

constexpr float title_height = 54;
constexpr float scroll_bar_margin = 12;

}  // namespace

LessonScreen::LessonScreen(Host& host, course::Classroom classroom)
    : TheatreScreen(host), study_(host, std::move(classroom)) {
    open("");
}

void LessonScreen::open(std::string_view name, std::optional<std::size_t> page) {
    open_lesson(study_.classroom().lesson(name));
    links_.forget();
    if (page) {
        const auto& pages = lesson_->chapter.pages;
        if (*page < 1 || *page > pages.size()) {
            throw std::runtime_error(
                words::no_such_page(*page, lesson_->number, std::ssize(pages)));
        }
        page_ = *page - 1;
    }
}

void LessonScreen::open_lesson(const course::Lesson& lesson) {
    lesson_ = &lesson;
    const auto& pages = lesson.chapter.pages;
    const auto last_read =
        std::ranges::find(pages, study_.progress_of(lesson).page, &course::Page::id);
    page_ = last_read == pages.end() ? 0 : static_cast<std::size_t>(last_read - pages.begin());
    page_is_new_ = true;
}

void LessonScreen::go_to(std::optional<course::LessonPage> place) {
    if (place && (place->lesson != lesson_ || place->page != page_)) {
        open_lesson(*place->lesson);
        page_ = place->page;
    }
}

void LessonScreen::turn_to(std::size_t page) {
    page_ = page;
    page_is_new_ = true;
    study_.update(*lesson_,
                  [this](course::LessonProgress& saved) { saved.page = this->page().id; });
}

std::optional<std::size_t> LessonScreen::answer() const {
    return course::answer_to(page(), study_.progress_of(*lesson_));
}

bool LessonScreen::hides_page() const {
    return page().shows_solution && !study_.progress_of(*lesson_).may_see_solution();
}

bool LessonScreen::shows(Kind kind) const {
    for (const text::Block& block : page().blocks) {
        if (block.kind == kind) {
            return !hides_page();
        }
        if (block.kind == Kind::prediction && !answer()) {
            break;
        }
    }
    return false;
}

ExerciseCard& LessonScreen::exercise() {
    return exercises_.try_emplace(lesson_->number, host_, study_, *lesson_).first->second;
}

std::string LessonScreen::runs_of_page() const {
    return fmt::format("{}/{}/{}", lesson_->name, page().stage.run, page().stage.beside);
}

void LessonScreen::set_stage() {
    if (runs_on_stage_ == runs_of_page() && !worker_.status()) {
        play_page();
        return;
    }
    const auto work = [this, runs = runs_of_page(), lesson = lesson_,
                       stage = page().stage](const playback::OnProgress&) {
        const auto record = [lesson](const std::string& run) {
            return playback::share(course::record_run(*lesson, run));
        };
        return [this, runs,
                recorded = stage.beside.empty()
                               ? playback::Player(record(stage.run))
                               : playback::Player(record(stage.run), record(stage.beside))] {
            player() = recorded;
            runs_on_stage_ = runs;
            play_page();
        };
    };
    worker_.start({page().stage.run, work, complain()});
}

void LessonScreen::play_page() {
    if (runs_on_stage_ != runs_of_page()) {
        return;
    }
    const auto locate = [this](const std::string& moment) {
        return player().last_position_of(0, course::locate(moment, player().run().trace()));
    };
    // The second of two runs may go on for longer than the first.
    const bool to_both_ends = !page().stage.beside.empty() && page().stage.to == "end";
    const std::size_t to = to_both_ends ? player().length() : locate(page().stage.to);
    const std::size_t from = page().stage.from == page().stage.to ? to : locate(page().stage.from);
    hold_back(from, to);
    player().seek(from);
    // However many events the page is about, they play in about the time it takes to read it.
    constexpr std::size_t seconds = 24;
    player().set_speed(
        static_cast<double>(std::bit_ceil((std::max(from, to) - from + seconds - 1) / seconds)));
    player().play(to);
}

/// Keeps the reader from playing on into what this page, or a later one, asks them to predict.
void LessonScreen::hold_back(std::size_t from, std::size_t to) {
    if (page().prediction && !answer()) {
        player().set_horizon(from);
        return;
    }
    const auto later_pages = std::span(lesson_->chapter.pages).subspan(page_ + 1);
    std::size_t horizon = player().length();
    for (std::size_t run = 0; run < player().cursors().size(); ++run) {
        if (const auto events = course::events_before_a_prediction(
                later_pages, study_.progress_of(*lesson_),
                run == 0 ? page().stage.run : page().stage.beside,
                player().cursors()[run].run().trace())) {
            horizon = std::min(horizon, player().last_position_of(run, *events));
        }
    }
    player().set_horizon(std::max(horizon, to), playback::Asker::later_page);
}

void LessonScreen::draw(widgets::Ui& ui, Rect area, Rect toolbar) {
    for (auto& [number, card] : exercises_) {
        card.poll(ui);
    }
    links_.poll(ui);
    if (std::exchange(page_is_new_, false)) {
        needs_top_ = true;
        set_stage();
    }
    if (links_.reference() != nullptr) {
        draw_reference(ui, area.inset(layout::gutter, layout::gutter));
        return;
    }
    draw_tools(ui, toolbar);
    if (const auto side = theatre_.draw(ui, area, host_.settings().panes, true)) {
        draw_pane(ui, side->inset(18, 8));
    }
}

void LessonScreen::draw_tools(widgets::Ui& ui, Rect toolbar) {
    if (page().stage.beside.empty()) {
        draw_release(ui, toolbar);
    }
    theatre_.draw_tools(ui, toolbar, host_.settings().panes);
    if (page().prediction && !answer()) {
        return;  // Each of the rest would give the answer away.
    }
    if (tool(ui, toolbar, words::replay, keys::replay)) {
        play_page();
    }
    // On another tab the whole run can be played.
    const auto takes_run_away = [&](std::string_view label, const keys::Key& key) {
        const bool is_asked = tool(ui, toolbar, label, key);
        if (is_asked && player().horizon() < player().length()) {
            host_.tell(std::string(words::would_give_away));
            return false;
        }
        return is_asked;
    };
    if (player().cursors().size() == 2) {
        if (takes_run_away(words::compare_runs, keys::compare_releases)) {
            host_.tabs().open<CompareScreen>().compare_runs(player().cursors()[0].shared_run(),
                                                            player().cursors()[1].shared_run());
        }
        return;
    }
    if (!page().stage.run.ends_with(".scenario")) {
        return;
    }
    const auto scenario = [this] {
        return playback::load_scenario(lesson_->folder / page().stage.run);
    };
    const std::string& release = player().run().trace().header.netty;
    host_.attempt([&] {
        if (takes_run_away(words::edit_run, keys::to_sandbox)) {
            playback::ScenarioText text = scenario();
            host_.tabs().open<SandboxScreen>().open(std::move(text), SandboxScreen::Origin::copy);
        }
        if (takes_run_away(words::compare_releases, keys::compare_releases)) {
            const playback::ScenarioText text = scenario();
            host_.tabs().open<CompareScreen>().compare_releases(text, release, "");
        }
    });
}

void LessonScreen::draw_reference(widgets::Ui& ui, Rect area) {
    constexpr float widest_text = 900;
    ui.panel(area);
    ui.begin_pane();
    Rect column = area.centred(std::min(area.w - 36, widest_text), area.h - 20);
    Rect heading = column.cut_top(24, 10);
    go_to(links_.draw_way_back(ui, heading));
    if (ReferenceView* view = links_.reference()) {
        view->draw_heading(ui, heading, host_);
        column.w += scroll_bar_margin;
        panels::Prose prose(ui, column);
        view->draw(ui, column, prose, theatre_.source());
        answer_reader(ui, prose);
    }
}

void LessonScreen::answer_reader(widgets::Ui& ui, panels::Prose& prose) {
    if (std::optional<std::string> message = prose.copy_snippet()) {
        host_.tell(std::move(*message));
    }
    if (const auto& link = prose.opened_link()) {
        go_to(links_.follow(ui, *link, {lesson_, page_}));
    }
}

void LessonScreen::draw_pane(widgets::Ui& ui, Rect pane) {
    // In a short pane the title scrolls away with the page.
    const bool is_short = pane.h < 400;
    Rect way_back = links_.leads_back() ? pane.cut_top(24, 2) : Rect{};
    if (!is_short) {
        draw_title(ui, pane.cut_top(title_height));
    }
    const Rect lessons = pane.cut_top(is_short ? 16 : 24, is_short ? 2 : 6);
    const Rect footer = pane.cut_bottom(30, 6);
    draw_page(ui, pane, is_short);
    draw_footer(ui, footer);
    draw_lessons(ui, lessons);
    if (way_back.h > 0) {
        go_to(links_.draw_way_back(ui, way_back));
    }
}

void LessonScreen::draw_title(const widgets::Ui& ui, Rect area) const {
    ui.caption(area.cut_top(22),
               words::lesson_of(lesson_->number, study_.classroom().lessons.size()));
    const std::string& title = lesson_->chapter.title;
    ui.label(area, title, ui.width(Font::title, title) <= area.w ? Font::title : Font::prose_strong,
             ui.colours().text);
}

void LessonScreen::draw_lessons(widgets::Ui& ui, Rect area) {
    const layout::Palette& colours = ui.colours();
    const std::vector<course::Lesson>& lessons = study_.classroom().lessons;
    const course::Lesson* chosen = nullptr;
    const float each = std::min((area.w + 4) / static_cast<float>(lessons.size()), 48.F) - 4;
    for (const course::Lesson& lesson : lessons) {
        const Rect place = area.cut_left(each, 4);
        const bool passed = study_.progress_of(lesson).passed;
        const widgets::Touch touch = ui.touch(place);
        const layout::Colour unpassed = &lesson == lesson_ ? colours.text
                                        : touch.hovered    ? colours.muted
                                                           : colours.border;
        ui.box(place.centred(each, &lesson == lesson_ || touch.hovered ? 8 : 5),
               {passed ? colours.good : unpassed, {}, 4});
        if (touch.hovered) {
            ui.show_hand();
        }
        if (touch.wants_hint) {
            ui.hint(
                {words::lesson_name(lesson.number, lesson.chapter.title), lesson.chapter.summary},
                std::string(passed ? words::passed : ""));
        }
        if (touch.clicked || (&lesson == lesson_ + 1 && ui.pressed(keys::next_lesson)) ||
            (&lesson + 1 == lesson_ && ui.pressed(keys::previous_lesson))) {
            chosen = &lesson;
        }
    }
    if (chosen != nullptr) {
        open_lesson(*chosen);
    }
}

void LessonScreen::draw_footer(widgets::Ui& ui, Rect row) {
    const std::size_t pages = lesson_->chapter.pages.size();
    const course::Lesson* next =
        page_ + 1 == pages ? study_.classroom().lesson_after(*lesson_) : nullptr;
    ui.label(row, words::page_of(page_ + 1, pages), Font::small, ui.colours().muted, Align::centre);
    if (widgets::button(ui, row.cut_left(72), words::back,
                        {.key = keys::previous_page, .enabled = page_ > 0})) {
        turn_to(page_ - 1);
    }
    const std::string_view label = next != nullptr ? words::next_lesson : words::next;
    if (widgets::button(
            ui, row.cut_right(std::max(widgets::button_width(ui, label), 72.F)), label,
            {.key = keys::next_page, .enabled = page_ + 1 < pages || next != nullptr})) {
        next != nullptr ? open_lesson(*next) : turn_to(page_ + 1);
    }
}

/// The text scrolls, and under it the page's buttons stay in sight.
void LessonScreen::draw_page(widgets::Ui& ui, Rect area, bool with_title) {
    std::optional<panels::PredictionCard> prediction;
    if (shows(Kind::prediction)) {
        prediction.emplace(ui, *page().prediction, answer(), area);
    }
    const auto pin = [&area](float height) { return area.cut_bottom(height, height > 0 ? 6 : 0); };
    const Rect for_exercise = pin(shows(Kind::exercise) ? exercise().pinned_height() : 0);
    const Rect for_race = pin(shows(Kind::race) ? 32 : 0);
    const Rect for_prediction = pin(prediction ? prediction->pinned_height() : 0);

    // Under a short page, the buttons follow the text.
    const Rect view{area.x, area.y, area.w + scroll_bar_margin,
                    needs_top_ ? area.h : std::min(area.h, page_height_)};
    const float spare = area.h - view.h;
    panels::Prose prose(ui, view);
    ui.scrolled("page", view, [&](Rect column) {
        if (std::exchange(needs_top_, false)) {
            ui.scroll_to_top();
            ui.keep_drawing();
        }
        panels::scroll_by_lines(ui);
        Flow flow = prose.flow(column);
        if (with_title) {
            draw_title(ui, flow.take(title_height));
        }
        draw_blocks(ui, flow, prose, prediction);
        if (std::exchange(page_height_, std::ceil(flow.height())) != std::ceil(flow.height())) {
            ui.keep_drawing();
        }
        return flow.height();
    });

    if (prediction && prediction->draw_pinned(for_prediction.moved({0, -spare}), spare == 0)) {
        reveal_prediction_ = true;
        ui.keep_drawing();
    }
    if (for_race.h > 0) {
        draw_race_button(ui, for_race.moved({0, -spare}));
    }
    if (for_exercise.h > 0) {
        exercise().draw_pinned(ui, for_exercise.moved({0, -spare}));
    }
    if (const auto choice = prediction ? prediction->chosen() : std::nullopt) {
        take_answer(*choice);
    }
    answer_reader(ui, prose);
}

void LessonScreen::draw_blocks(widgets::Ui& ui, Flow& flow, panels::Prose& prose,
                               std::optional<panels::PredictionCard>& prediction) {
    const layout::Palette& colours = ui.colours();
    if (page_ == 0) {
        flow.text(lesson_->chapter.summary, Font::prose, colours.muted, 12);
    }
    flow.text(page().title, Font::prose_strong, colours.flushed, 6);
    if (hides_page()) {
        flow.text(words::spoiler, Font::prose, colours.muted, 12);
        if (widgets::button(ui, flow.take(32).cut_left(150), words::show_anyway,
                            {.key = keys::solution})) {
            study_.update(*lesson_,
                          [](course::LessonProgress& saved) { saved.solution_shown = true; });
        }
        return;
    }
    for (const text::Block& block : page().blocks) {
        if (block.kind == Kind::prediction && prediction) {
            const Rect card = prediction->draw_in_page(flow);
            if (std::exchange(reveal_prediction_, false)) {
                ui.scroll_into_view(card);
            }
            if (!answer()) {
                return;
            }
        } else if (block.kind == Kind::exercise) {
            exercise().draw(ui, flow, prose);
        } else if (block.kind != Kind::race) {
            prose.draw(flow, block);
        } else if (study_.progress_of(*lesson_).answers.contains(page().id)) {
            flow.text(words::broken_by_hand, Font::prose, colours.good, 12);
        }
    }
}

// A race that was broken by hand is saved as the page's answer.
void LessonScreen::draw_race_button(widgets::Ui& ui, Rect row) {
    if (widgets::button(ui, row, words::play_scheduler,
                        {.key = keys::play_scheduler, .selected = true})) {
        host_.tabs().open<RacesScreen>().open(
            playback::RaceGame(races::named(page().race)),
            [this, lesson = lesson_, &asking = page()] {
                host_.tell(std::string(words::broken_by_hand_go_back));
                study_.update(*lesson, [&](course::LessonProgress& saved) {
                    saved.answers[asking.id] = asking.race;
                });
            });
    }
}

void LessonScreen::take_answer(std::size_t choice) {
    const bool is_first = !answer();
    study_.update(*lesson_, [&](course::LessonProgress& saved) {
        saved.answers[page().prediction->id] = page().prediction->choices[choice].id;
    });
    reveal_prediction_ = true;
    if (is_first) {
        play_page();
    }
}

}  // namespace highwater::screens
