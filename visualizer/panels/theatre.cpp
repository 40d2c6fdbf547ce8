#include "visualizer/panels/theatre.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "visualizer/layout/stage.hpp"
#include "visualizer/panels/call_stack_panel.hpp"
#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/text/java_frames.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {

namespace keys = text::keys;
using layout::gutter;
using layout::Rect;

constexpr float footer_height = 22;

void Theatre::replace(playback::Player player) {
    player.set_speed(player_.speed());
    player.follow(player_.followed());
    if (player.journey().empty()) {
        player.follow(0);
    }
    if (std::ranges::binary_search(player.run().channels(), player_.channel())) {
        player.show_channel(player_.channel());
    }
    player_ = std::move(player);
}

std::optional<Rect> Theatre::draw(widgets::Ui& ui, Rect area, layout::PaneChoice& panes,
                                  bool has_side) {
    const text::Parts parts = stages_.parts(player_);
    const bool has_own_code = parts.contains(text::Part::source);
    const bool wants_code = (has_own_code || adds_code_) && player_.cursors().size() == 1;
    // Where the source is one of a few parts that were asked for, the others make room for it.
    const bool is_whole_path = std::ranges::includes(parts, layout::write_path_parts());
    const float least =
        is_whole_path ? layout::smallest_stage.x : layout::narrowest_parts + layout::scrollbar_room;
    layout::ScreenLayout screen =
        layout::lay_out_screen(area, panes, has_side, {wants_code, least});
    can_add_code_ = !has_own_code && !panes.wide_code && player_.cursors().size() == 1 &&
                    layout::lay_out_screen(area, panes, has_side, {true, least}).code.has_value();
    advance(ui);
    panes_take_turns_ = screen.is_folded && has_side;
    if (on_diagnosis_) {
        findings_.follow(player_);
    }
    timeline().mark(findings_.findings());
    draw_transport(ui, screen.transport);
    if (const diagnosis::Finding* clicked = timeline().clicked_finding()) {
        show_finding(*clicked);
    }
    const auto code = screen.code;
    if (screen.stage) {
        Rect stage = *screen.stage;
        const Rect footer = stage.cut_bottom(footer_height, 4);
        stages_.draw(ui, stage, player_);
        draw_footer(ui, footer, code.has_value());
    } else {
        // Findings are worth a row of the pane that is in the stage's place.
        const bool has_row = screen.side && !findings_.findings().empty();
        Rect row = has_row ? screen.side->cut_bottom(footer_height, 4)
                           : layout::out_of_sight({0, 0, area.w, footer_height});
        draw_findings(ui, row, row.w);
    }
    if (code) {
        draw_code(ui, *code);
        float width = 0;
        if (!screen.is_folded && widgets::splitter(ui, {code->x - gutter, code->y, gutter, code->h},
                                                   "code edge", code->right(), -1, width)) {
            panes.code_width = std::max(width - layout::lent_to_code(panes, has_side), 0.F);
        }
    }
    if (const auto side = screen.side) {
        ui.panel(*side);
        if (!screen.is_folded) {
            widgets::splitter(ui, {side->right(), side->y, gutter, side->h}, "side edge", side->x,
                              1, panes.side_width);
            panes.side_width = std::max(panes.side_width, layout::narrowest_pane);
        }
        ui.begin_pane();
    }
    return screen.side;
}

void Theatre::draw_footer(widgets::Ui& ui, Rect row, bool has_code) {
    // That end stays where it is when the source pane comes and goes.
    stages_.draw_choice(ui, row, player_, /*at_left=*/true);
    // Where threads race, it matters which line of its program each has come to.
    const bool is_race = player_.run().has(trace::EventKind::lock_wanted) ||
                         player_.run().has(trace::EventKind::writability_checked) ||
                         player_.run().has(trace::EventKind::thread_ended);
    const bool shows_line = !has_code && is_race && player_.cursors().size() == 1 &&
                            stages_.parts(player_).contains(text::Part::lanes);
    draw_findings(ui, row, shows_line ? row.w / 2 : row.w);
    if (shows_line) {
        source_.draw_line(ui, row, player_.cursor());
    }
}

void Theatre::draw_findings(widgets::Ui& ui, Rect& row, float room) {
    if (!on_diagnosis_) {
        return;
    }
    const auto [finding, wants_diagnosis] = findings_.draw(ui, row, room);
    if (finding != nullptr) {
        show_finding(*finding);
        ui.keep_drawing();
    } else if (wants_diagnosis) {
        on_diagnosis_(findings_.shown());
    }
}

void Theatre::show_finding(const diagnosis::Finding& finding) {
    if (finding.channel != 0) {
        player_.show_channel(finding.channel);
    }
    player_.seek(finding.moment);
    player_.point_out(words::report_view::titled_cause(finding.title, finding.summary));
    stages_.set_parts(layout::parts_for_rule(finding.rule, player_.run()));
    findings_.follow(player_);
    findings_.note_shown(finding);
}

void Theatre::advance(widgets::Ui& ui) {
    constexpr double for_ever = 1e9;
    player_.advance(ui.input().still ? for_ever : ui.input().seconds);
    if (player_.playing()) {
        ui.keep_drawing();
    }
}

void Theatre::draw_code(widgets::Ui& ui, Rect area) {
    ui.begin_pane();
    if (broadcast_) {
        ui.panel(area);
        events_.draw(ui, area.inset(14, 8), player_);
        return;
    }
    if (area.h < 400) {
        draw_one_part_of_code(ui, area);
        return;
    }
    Rect lower = area.cut_bottom(std::max(std::round(area.h * 0.42F), 236.F), gutter);
    // A JVM's source is not here, and its stacks are deep.
    const bool is_of_a_jvm = text::is_of_a_jvm(player_.run().trace().tables);
    is_of_a_jvm ? ui.panel(area) : source_.draw(ui, area, player_.cursor());
    ui.panel(lower);
    lower = lower.inset(14, 7);
    draw_call_stack(ui,
                    is_of_a_jvm ? area.inset(14, 7) : lower.cut_top(std::round(lower.h * 0.41F), 4),
                    player_.cursor());
    events_.draw(ui, lower, player_);
}

void Theatre::draw_one_part_of_code(widgets::Ui& ui, Rect area) {
    // In the order of CodePart.
    constexpr std::array names{words::show_source, words::show_call_stack, words::show_events};
    Rect switches = area.cut_top(24, 4);
    const float width = std::floor((switches.w - 8) / 3);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto part = static_cast<CodePart>(index);
        if (widgets::button(ui, switches.cut_left(width, 4), names.at(index),
                            {.selected = part == code_part_, .font = layout::Font::small}) ||
            (part == CodePart::events && ui.input().key == keys::filter.name)) {
            code_part_ = part;
        }
    }
    if (code_part_ == CodePart::source) {
        source_.draw(ui, area, player_.cursor());
        return;
    }
    ui.panel(area);
    if (code_part_ == CodePart::call_stack) {
        draw_call_stack(ui, area.inset(14, 7), player_.cursor());
    } else {
        events_.draw(ui, area.inset(14, 7), player_);
    }
}

void Theatre::draw_tools(widgets::Ui& ui, Rect& toolbar, layout::PaneChoice& panes) {
    // The source takes the side pane's room only if it has none of its own.
    bool& shows_code = can_add_code_ ? adds_code_ : panes.wide_code;
    if (widgets::button(
            ui, toolbar.cut_right(66, 6), words::show_source,
            {.key = keys::wide_code, .selected = shows_code, .font = layout::Font::small})) {
        shows_code = !shows_code;
    }
    const bool shows_stage = panes.shows_stage && !panes.wide_code;
    if (panes_take_turns_ &&
        widgets::button(
            ui, toolbar.cut_right(56, 6), words::show_stage,
            {.key = keys::show_stage, .selected = shows_stage, .font = layout::Font::small})) {
        panes.shows_stage = !shows_stage;
        panes.wide_code = false;
    }
    draw_channel_choice(ui, toolbar);

    if (player_.followed() == 0) {
        if (const trace::Event* event = player_.cursor().event();
            event != nullptr && ui.pressed(keys::follow)) {
            player_.follow(event->message);
        }
        return;
    }
    if (widgets::button(ui, toolbar.cut_right(26, 2), "×", {.key = keys::follow})) {
        player_.follow(0);
        return;
    }
    const std::string label = words::following(text::message_name(player_.followed()));
    const Rect rect = toolbar.cut_right(ui.width(layout::Font::small, label) + 48, 6);
    if (const int way =
            widgets::stepper(ui, rect, label, keys::previous_of_message, keys::next_of_message)) {
        player_.jump_to_followed(static_cast<playback::Direction>(way));
    }
    ui.box(rect, {{}, ui.colours().followed});
}

void Theatre::draw_channel_choice(widgets::Ui& ui, Rect& toolbar) {
    const auto channels = player_.run().channels();
    if (channels.size() < 2) {
        return;
    }
    // Among many, a click in the ranked list chooses.
    constexpr std::size_t longest_menu = 20;
    const text::Names& names = player_.run().names();
    std::vector<std::string> items;
    for (const trace::Id channel : channels.first(std::min(channels.size(), longest_menu))) {
        items.push_back(ui.excerpt(names.channel(channel), layout::Font::body, 300));
    }
    const std::string current =
        ui.excerpt(names.channel(player_.channel()), layout::Font::body, 104);
    const float width = ui.width(layout::Font::body, current) < 32 ? 60 : 132;
    if (const auto chosen = widgets::menu(ui, toolbar.cut_right(width, 6), current, items)) {
        player_.show_channel(channels[*chosen]);
    }
    if (ui.pressed(keys::next_channel)) {
        const auto next = std::ranges::upper_bound(channels, player_.channel());
        player_.show_channel(next == channels.end() ? channels.front() : *next);
    }
}

}  // namespace highwater::panels
