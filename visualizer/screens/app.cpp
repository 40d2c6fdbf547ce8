#include "visualizer/screens/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "visualizer/panels/keys_sheet.hpp"
#include "visualizer/text/live_words.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {
namespace {

namespace keys = text::keys;
namespace words = text::words;

// In the order of Tab.
constexpr std::array tab_names{words::lessons_tab, words::sandbox_tab, words::compare_tab,
                               words::live_tab,    words::races_tab,   words::trace_tab};

std::string drafts_in(const std::string& state_folder) {
    return state_folder.empty() ? "" : state_folder + "/drafts";
}

}  // namespace

App::App(course::Classroom classroom, std::string state_folder)
    : state_folder_(std::move(state_folder)),
      settings_(load_settings(state_folder_)),
      lessons_(*this, std::move(classroom)),
      sandbox_(*this, drafts_in(state_folder_)),
      compare_(*this),
      live_(*this),
      races_(*this),
      trace_(*this) {}

void App::open_lesson(std::string_view name, std::optional<std::size_t> page) {
    lessons_.open(name, page);
    switch_to(Tab::lessons);
}

void App::open_scenario(playback::ScenarioText scenario) {
    sandbox_.open(std::move(scenario), SandboxScreen::Origin::own_file);
    switch_to(Tab::sandbox);
}

void App::edit_in_sandbox(playback::ScenarioText scenario) {
    sandbox_.open(std::move(scenario), SandboxScreen::Origin::copy);
    switch_to(Tab::sandbox);
}

void App::open_run(playback::SharedRun run) {
    trace_.show(std::move(run));
    switch_to(Tab::trace);
}

void App::open_race(playback::RaceGame game) {
    races_.open(std::move(game));
    switch_to(Tab::races);
}

void App::open_live(const live::Settings& settings, ByteCount memory_cap) {
    live_.connect(settings, memory_cap);
    switch_to(Tab::live);
}

void App::play_scheduler(std::string_view race, std::function<void()> on_found) {
    races_.open(playback::RaceGame(races::named(race)), std::move(on_found));
    switch_to(Tab::races);
}

void App::open_file(const std::string& file) {
    attempt([&] {
        if (playback::is_trace_file(file)) {
            trace_.load(file);
            switch_to(Tab::trace);
        } else {
            open_scenario(playback::load_scenario(file));
        }
    });
}

void App::compare_releases(playback::ScenarioText scenario, std::string left, std::string right) {
    compare_.compare_releases(scenario, left, right);
    switch_to(Tab::compare);
}

void App::compare_scenarios(playback::ScenarioText left, playback::ScenarioText right) {
    using Contender = CompareScreen::Contender;
    compare_.compare(
        {Contender{.scenario = std::move(left)}, Contender{.scenario = std::move(right)}});
    switch_to(Tab::compare);
}

void App::compare_runs(playback::SharedRun left, playback::SharedRun right) {
    using Contender = CompareScreen::Contender;
    compare_.compare({Contender{.run = std::move(left)}, Contender{.run = std::move(right)}});
    switch_to(Tab::compare);
}

void App::review(Review review) {
    if (review.reference->size() == 0) {
        trace_.show(review.mine, std::move(review.sources));
        trace_.player().seek(review.position);
        switch_to(Tab::trace);
        return;
    }
    compare_.review(std::move(review));
    switch_to(Tab::compare);
}

void App::switch_to(Tab tab) {
    has_trace_ = has_trace_ || tab == Tab::trace;
    // The lesson or the editor should be there to greet the reader.
    settings_.panes.wide_code = settings_.panes.wide_code && tab == tab_;
    tab_ = tab;
}

Screen& App::screen() {
    const std::array<Screen*, tab_names.size()> screens{&lessons_, &sandbox_, &compare_,
                                                        &live_,    &races_,   &trace_};
    return *screens.at(static_cast<std::size_t>(tab_));
}

void App::remember() {
    sandbox_.keep_draft();
    save_settings(state_folder_, settings_);
}

void App::tell(std::string message) {
    notice_ = std::move(message);
    notice_is_error_ = false;
}

void App::complain(const std::exception& error) {
    notice_ = error.what();
    notice_is_error_ = true;
}

void App::ask_for_file(FileRequest request) {
    file_dialog_.emplace(std::move(request), drafts_in(state_folder_));
}

float App::scale_for(layout::Point pixels, float display_scale) {
    display_scale_ = display_scale;
    return layout::choose_scale(pixels, display_scale, settings_.zoom);
}

void App::draw(widgets::Ui& ui) {
    if (!ui.input().key.empty() || ui.mouse_went_down()) {
        notice_.clear();
    }
    wants_to_quit_ = wants_to_quit_ || ui.pressed(keys::quit);
    if (file_dialog_ || shows_keys_) {
        ui.expect_dialog();
    }
    answer_file_keys(ui);

    Rect area = ui.screen();
    Rect header = area.cut_top(layout::header_height);
    ui.fill(header, ui.colours().panel);
    header = header.inset(18, 0);
    draw_tabs(ui, header);
    header = header.inset(0, 8);
    draw_comforts(ui, header);
    screen().update(ui, area, header);

    draw_loading(ui);
    draw_notice(ui);
    if (shows_keys_) {
        shows_keys_ = panels::draw_keys_sheet(ui);
    } else if (file_dialog_ && !file_dialog_->draw(ui)) {
        file_dialog_.reset();
    }
}

void App::answer_file_keys(widgets::Ui& ui) {
    const auto open = [this](const std::string& file) {
        tab_ == Tab::compare ? compare_.open(file, 1) : open_file(file);
    };
    if (!ui.input().dropped_file.empty()) {
        open(ui.input().dropped_file);
    }
    if (ui.pressed(keys::open)) {
        ask_for_file({.title = std::string(words::open_title), .on_chosen = open});
    }
    if (ui.pressed(keys::save_trace)) {
        screen().ask_to_save_trace();
    }
}

void App::draw_tabs(widgets::Ui& ui, Rect& header) {
    const layout::Palette& colours = ui.colours();
    ui.label(header.cut_left(ui.width(Font::title, words::program), 22).moved({0, -1}),
             words::program, Font::title, colours.text);
    const std::size_t count = tab_names.size() - (has_trace_ ? 0 : 1);
    const auto current = static_cast<std::size_t>(tab_);
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view name = tab_names.at(index);
        Rect rect = header.cut_left(std::ceil(ui.width(Font::prose_strong, name)) + 24);
        const widgets::Touch touch = ui.touch(rect);
        ui.label(rect, name, index == current ? Font::prose_strong : Font::prose,
                 index == current || touch.hovered ? colours.text : colours.muted, Align::centre);
        if (index == current) {
            ui.fill(rect.cut_bottom(3).inset(10, 0), colours.flushed);
        }
        if (touch.hovered) {
            ui.show_hand();
        }
        if (touch.clicked || (index == (current + 1) % count && ui.pressed(keys::next_tab)) ||
            ((index + 1) % count == current && ui.pressed(keys::previous_tab))) {
            switch_to(static_cast<Tab>(index));
        }
    }
}

void App::draw_comforts(widgets::Ui& ui, Rect& header) {
    const auto comfort = [&](std::string_view label, const keys::Key& key,
                             widgets::Icon icon = {}) {
        return widgets::button(ui, header.cut_right(30, 2), label,
                               {.key = key, .flat = true, .icon = icon});
    };
    shows_keys_ = comfort(keys::help.name, keys::help) || shows_keys_;
    if (comfort("", keys::theme, widgets::Icon::theme)) {
        settings_.theme =
            settings_.theme == layout::Theme::dark ? layout::Theme::light : layout::Theme::dark;
    }
    if (comfort(words::larger, keys::larger)) {
        zoom_by(1.1F, ui);
    }
    if (comfort(words::smaller, keys::smaller)) {
        zoom_by(1 / 1.1F, ui);
    }
    header.cut_right(6);
}

void App::zoom_by(float factor, const widgets::Ui& ui) {
    // The window may hold the scale below what was asked for, so go on until something changes.
    for (float zoom = settings_.zoom * factor; zoom >= least_zoom && zoom <= most_zoom;
         zoom *= factor) {
        if (layout::choose_scale(ui.input().pixels, display_scale_, zoom) != ui.scale()) {
            settings_.zoom = zoom;
            return;
        }
    }
    tell(std::string(factor > 1 ? words::no_room_to_zoom : words::smallest_text));
}

void App::draw_loading(widgets::Ui& ui) {
    const auto status = screen().worker().status();
    if (!status) {
        return;
    }
    ui.keep_drawing();
    if (constexpr double unnoticed = 0.15; status->seconds > unnoticed) {
        ui.overlay("loading", [&] {
            Rect card = ui.screen().centred(460, 76);
            ui.box(card, {ui.colours().panel, ui.colours().muted, 10});
            card = card.inset(20, 14);
            widgets::progress_bar(ui, card.cut_bottom(8, 10), status->progress);
            ui.label(card, fmt::format(words::loading, text::one_line(status->name)), Font::body,
                     ui.colours().text);
        });
    }
}

void App::draw_notice(widgets::Ui& ui) {
    if (notice_.empty()) {
        return;
    }
    const layout::Colour colour = notice_is_error_ ? ui.colours().bad : ui.colours().good;
    const float width = std::min(ui.width(Font::body, notice_) + 34, 720.F);
    ui.overlay("notice", [&] {
        widgets::Flow(ui, {(ui.screen().w - width) / 2, layout::header_height + 14, width, 0})
            .card({ui.colours().tint(colour), colour, 8}, {16, 10},
                  [&](widgets::Flow& flow) { flow.text(notice_, Font::body, ui.colours().text); });
    });
}

}  // namespace highwater::screens
