#include "visualizer/screens/app.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/panels/gallery_panel.hpp"
#include "visualizer/panels/keys_sheet.hpp"
#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/text/live_words.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {
namespace {

namespace keys = text::keys;

std::string drafts_in(const std::string& state_folder) {
    return state_folder.empty() ? "" : state_folder + "/drafts";
}

}  // namespace

App::App(course::Classroom classroom, std::string state_folder)
    : state_folder_(std::move(state_folder)), settings_(load_settings(state_folder_)) {
    tabs_.add<LessonScreen>(words::lessons_tab, std::move(classroom));
    tabs_.add<SandboxScreen>(words::sandbox_tab, drafts_in(state_folder_));
    tabs_.add<CompareScreen>(words::compare_tab);
    tabs_.add<LiveScreen>(words::live_tab);
    tabs_.add<RacesScreen>(words::races_tab);
    tabs_.add<DiagnoseScreen>(words::diagnose_tab);
    tabs_.add<TraceScreen>(words::trace_tab).is_offered = false;
}

void App::open_file(const std::string& file) {
    attempt([&] {
        if (playback::is_trace_file(file)) {
            tabs_.open<TraceScreen>().load(file);
            if (playback::is_heap_dump(file)) {
                tabs_.open<DiagnoseScreen>();
            }
        } else {
            playback::ScenarioText scenario = playback::load_scenario(file);
            tabs_.open<SandboxScreen>().open(std::move(scenario), SandboxScreen::Origin::own_file);
        }
    });
}

void App::remember() {
    tabs_.find<SandboxScreen>().keep_draft();
    save_settings(state_folder_, settings_);
}

void App::tell(std::string message) { notice_ = {std::move(message)}; }

void App::complain(const std::exception& error) { notice_ = {error.what(), true}; }

void App::ask_for_file(FileRequest request) {
    file_dialog_.emplace(std::move(request), drafts_in(state_folder_));
}

void App::ask_to_open() {
    ask_for_file(
        {.title = std::string(words::open_title),
         .on_chosen = [this](const std::string& file) { tabs_.current().take_file(file); }});
}

float App::scale_for(layout::Point pixels, float display_scale) {
    display_scale_ = display_scale;
    return layout::choose_scale(pixels, display_scale, settings_.zoom);
}

void App::draw(widgets::Ui& ui) {
    wants_to_quit_ = wants_to_quit_ || ui.pressed(keys::quit);
    if (file_dialog_ || shows_keys_ || shows_gallery_) {
        ui.expect_dialog();
    }

    Rect area = ui.screen();
    // A notice that this frame's key dismisses must go before that key can bring another.
    draw_messages(ui, area);
    answer_file_keys(ui);
    const Rect toolbar = draw_header(ui, area);
    Screen& screen = tabs_.current();
    screen.update(ui, area, toolbar);
    draw_dialog(ui);
    if (tabs_.current().worker().status() || &tabs_.current() != &screen) {
        ui.keep_drawing();
    }
}

void App::draw_dialog(widgets::Ui& ui) {
    if (shows_keys_) {
        shows_keys_ = panels::draw_keys_sheet(ui);
    } else if (shows_gallery_) {
        std::optional<embedded::Exhibit> chosen;
        shows_gallery_ = panels::draw_gallery_dialog(ui, chosen);
        if (chosen) {
            tabs_.find<SandboxScreen>().open(*chosen);
        }
    } else if (file_dialog_ && !file_dialog_->draw(ui)) {
        file_dialog_.reset();
    }
}

void App::answer_file_keys(widgets::Ui& ui) {
    if (!ui.input().dropped_file.empty()) {
        tabs_.current().take_file(ui.input().dropped_file);
    }
    if (ui.pressed(keys::open)) {
        ask_to_open();
    }
}

Rect App::draw_header(widgets::Ui& ui, Rect& area) {
    const bool has_one_row = area.w >= 1128;
    Rect header = area.cut_top(has_one_row ? 44 : 66);
    ui.fill(header, ui.colours().panel);
    header = header.inset(area.w < 800 ? layout::gutter : 18, 0);
    Rect row = header.cut_top(has_one_row ? header.h : 34);
    if (area.w >= (has_one_row ? layout::usual_screen.x : 800)) {
        ui.label(row.cut_left(ui.width(Font::title, words::program), 22).moved({0, -1}),
                 words::program, Font::title, ui.colours().text);
    }
    ui.begin_pane();
    constexpr float comforts = 134;
    constexpr float most_tools = 510;
    tabs_.draw(ui, row, comforts + (has_one_row ? most_tools : 0));
    row = row.centred(row.w, 28);
    draw_comforts(ui, row);
    ui.begin_pane();
    return has_one_row ? row : header.inset(0, 3);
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
    for (float zoom = settings_.zoom; factor > 1 ? zoom < most_zoom : zoom > least_zoom;) {
        zoom = std::clamp(zoom * factor, least_zoom, most_zoom);
        if (layout::choose_scale(ui.input().pixels, display_scale_, zoom) != ui.scale()) {
            settings_.zoom = zoom;
            return;
        }
    }
    tell(std::string(factor > 1 ? words::largest_text : words::smallest_text));
}

void App::draw_messages(widgets::Ui& ui, Rect& area) {
    constexpr double unnoticed = 0.5;
    if (const auto status = tabs_.current().worker().status();
        status && status->seconds > unnoticed) {
        panels::draw_loading(ui, area, status->name, status->progress);
    } else if (notice_ && !panels::draw_notice(ui, area, *notice_)) {
        notice_.reset();
    }
}

}  // namespace highwater::screens
