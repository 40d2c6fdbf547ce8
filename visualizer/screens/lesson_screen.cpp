#include "visualizer/screens/lesson_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "visualizer/course/moment.hpp"
#include "visualizer/panels/prose.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {

namespace keys = text::keys;
namespace words = text::words;
using widgets::Flow;

LessonScreen::LessonScreen(Host& host, course::Classroom classroom)
    : Screen(host), study_(host, std::move(classroom)) {
    open("");
}

void LessonScreen::open(std::string_view name, std::optional<std::size_t> page) {
    open_lesson(study_.classroom().lesson(name));
    if (page) {
        const auto& pages = lesson_->chapter.pages;
        if (*page < 1 || *page > pages.size()) {
            throw std::runtime_error(fmt::format(words::no_such_page, *page, lesson_->number,
                                                 text::counted(std::ssize(pages), "page")));
        }
        page_ = *page - 1;
    }
}

void LessonScreen::open_lesson(const course::Lesson& lesson) {
    lesson_ = &lesson;
    const auto& pages = lesson.chapter.pages;
    const auto last_read =
        std::ranges::find(pages, study_.progress_of(lesson).page, &course::Page::title);
    page_ = last_read == pages.end() ? 0 : static_cast<std::size_t>(last_read - pages.begin());
    page_is_new_ = true;
    refresh_folding();
}

void LessonScreen::turn_to(std::size_t page) {
    page_ = page;
    page_is_new_ = true;
    study_.update(*lesson_,
                  [this](course::LessonProgress& saved) { saved.page = this->page().title; });
}

std::optional<std::size_t> LessonScreen::answer() const {
    const auto answers = study_.progress_of(*lesson_).answers;
    const auto saved = answers.find(page().title);
    if (!page().prediction || saved == answers.end()) {
        return std::nullopt;
    }
    const auto& choices = page().prediction->choices;
    const auto chosen = std::ranges::find(choices, saved->second, &course::Choice::label);
    return chosen == choices.end() ? std::nullopt
                                   : std::optional<std::size_t>(chosen - choices.begin());
}

ExerciseCard& LessonScreen::exercise() {
    return exercises_.try_emplace(lesson_->number, host_, study_, *lesson_).first->second;
}

void LessonScreen::refresh_folding() {
    may_see_solution_ = study_.progress_of(*lesson_).may_see_solution();
    theatre_.source().substitute([this](const std::string& file) { return study_.folded(file); });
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
    const bool must_wait = page().prediction && !answer();
    player().set_horizon(must_wait ? std::optional(from) : std::nullopt);
    player().seek(from);
    // However many events the page is about, they play in about the time it takes to read it.
    constexpr std::size_t seconds = 24;
    player().set_speed(
        static_cast<double>(std::bit_ceil((std::max(from, to) - from + seconds - 1) / seconds)));
    player().play(to);
}

void LessonScreen::draw(widgets::Ui& ui, Rect area, Rect toolbar) {
    for (auto& [number, card] : exercises_) {
        if (card.poll(ui)) {
            refresh_folding();
        }
    }
    if (may_see_solution_ != study_.progress_of(*lesson_).may_see_solution()) {
        refresh_folding();
    }
    const bool is_new = std::exchange(page_is_new_, false);
    if (is_new) {
        set_stage();
    }

    draw_tools(ui, toolbar);
    if (const auto side = theatre_.draw(ui, area, host_.settings().panes, true)) {
        Rect pane = side->inset(18, 8);
        const Rect footer = pane.cut_bottom(30, 6);
        const Rect heading = pane.cut_top(78, 6);
        pane.w += 12;
        ui.scrolled("page", pane, [&](Rect column) {
            if (is_new) {
                ui.scroll_to_top();
            }
            Flow flow(ui, column);
            draw_page(ui, flow);
            return flow.height();
        });
        draw_heading(ui, heading);
        draw_footer(ui, footer);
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
    if (player().cursors().size() == 2) {
        if (tool(ui, toolbar, words::compare_runs, keys::compare_releases)) {
            host_.compare_runs(player().cursors()[0].shared_run(),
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
        if (tool(ui, toolbar, words::edit_run, keys::to_sandbox)) {
            host_.edit_in_sandbox(scenario());
        }
        if (tool(ui, toolbar, words::compare_releases, keys::compare_releases)) {
            host_.compare_releases(scenario(), release, "");
        }
    });
}

void LessonScreen::draw_heading(widgets::Ui& ui, Rect area) {
    const layout::Palette& colours = ui.colours();
    const std::vector<course::Lesson>& lessons = study_.classroom().lessons;
    ui.caption(area.cut_top(22), fmt::format(words::lesson_of, lesson_->number, lessons.size()));
    const std::string& title = lesson_->chapter.title;
    ui.label(area.cut_top(32), title,
             ui.width(Font::title, title) <= area.w ? Font::title : Font::prose_strong,
             colours.text);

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
            ui.hint({fmt::format(words::lesson_name, lesson.number, lesson.chapter.title),
                     lesson.chapter.summary},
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
    ui.label(row, fmt::format(words::page_of, page_ + 1, pages), Font::small, ui.colours().muted,
             Align::centre);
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

void LessonScreen::draw_page(widgets::Ui& ui, Flow& flow) {
    const layout::Palette& colours = ui.colours();
    if (const bool down = ui.pressed(keys::scroll_down); down || ui.pressed(keys::scroll_up)) {
        ui.scroll_by(down ? 92 : -92);
    }
    if (page_ == 0) {
        flow.text(lesson_->chapter.summary, Font::prose, colours.muted, 12);
    }
    flow.text(page().title, Font::prose_strong, colours.flushed, 6);
    if (page().shows_solution && !may_see_solution_) {
        flow.text(words::spoiler, Font::prose, colours.muted, 12);
        if (widgets::button(ui, flow.take(32).cut_left(150), words::show_anyway)) {
            study_.update(*lesson_,
                          [](course::LessonProgress& saved) { saved.solution_shown = true; });
        }
        return;
    }
    for (const course::Block& block : page().blocks) {
        if (block.kind == course::Block::Kind::prediction) {
            draw_prediction(ui, flow);
            if (!answer()) {
                return;
            }
        } else if (block.kind == course::Block::Kind::exercise) {
            exercise().draw(ui, flow);
        } else if (block.kind == course::Block::Kind::race) {
            draw_race(ui, flow);
        } else {
            panels::draw_block(ui, flow, block);
        }
    }
}

// A race that was broken by hand is saved as the page's answer.
void LessonScreen::draw_race(widgets::Ui& ui, Flow& flow) {
    if (widgets::button(ui, flow.take(32, 10).cut_left(180), words::play_scheduler,
                        {.key = keys::play_scheduler, .selected = true})) {
        host_.play_scheduler(page().race, [this, lesson = lesson_, &asking = page()] {
            host_.tell(std::string(words::broken_by_hand_go_back));
            study_.update(*lesson, [&](course::LessonProgress& saved) {
                saved.answers[asking.title] = asking.race;
            });
        });
    }
    if (study_.progress_of(*lesson_).answers.contains(page().title)) {
        flow.text(words::broken_by_hand, Font::prose, ui.colours().good, 12);
    }
}

void LessonScreen::draw_prediction(widgets::Ui& ui, Flow& flow) {
    const std::optional<std::size_t> before = answer();
    const auto outcome = panels::draw_prediction(ui, flow, *page().prediction, before);
    if (std::exchange(reveal_answer_, false)) {
        ui.scroll_into_view(outcome.card);
    }
    if (outcome.chosen) {
        study_.update(*lesson_, [&](course::LessonProgress& saved) {
            saved.answers[page().title] = page().prediction->choices[*outcome.chosen].label;
        });
        reveal_answer_ = true;
        if (!before) {
            play_page();
        }
    }
}

}  // namespace highwater::screens
