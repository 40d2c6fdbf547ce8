#include "visualizer/panels/theatre.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "visualizer/layout/stage.hpp"
#include "visualizer/panels/call_stack_panel.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {

namespace keys = text::keys;
using layout::gutter;
using layout::Rect;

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
    const layout::ScreenLayout screen = layout::lay_out_screen(area, panes, has_side);
    advance(ui);
    panes_take_turns_ = screen.is_folded && has_side;
    draw_transport(ui, screen.transport);
    const bool has_two_runs = player_.cursors().size() == 2;
    const auto code = has_two_runs && !panes.wide_code ? std::nullopt : screen.code;
    if (screen.stage && has_two_runs) {
        Rect stages = *screen.stage;
        stages.w = code ? stages.w : screen.transport.right() - stages.x;
        draw_two_stages(ui, stages);
    } else if (screen.stage) {
        draw_stage(ui, *screen.stage, 0);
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

void Theatre::draw_two_stages(widgets::Ui& ui, Rect area) {
    const float half = std::floor((area.w - gutter) / 2);
    Rect headings = area.cut_top(32, gutter);
    const bool both_fit = half >= layout::narrowest_stage_for(area.h);
    for (std::size_t run = 0; run < 2; ++run) {
        const Rect heading = headings.cut_left(half, gutter);
        const trace::Header& header = player_.cursors()[run].run().trace().header;
        const std::string title =
            ui.excerpt(text::one_line(words::run_title(
                           header.netty, header.title.substr(header.title.rfind('/') + 1))),
                       layout::Font::strong, half - 28);
        const layout::Colour colour = colour_of_run(ui.colours(), run);
        if (both_fit) {
            ui.panel(heading);
            ui.label(heading.inset(14, 0), title, layout::Font::strong, colour);
            draw_stage(ui, area.cut_left(half, gutter), run);
        } else if (widgets::button(ui, heading, title,
                                   {.key = run == chosen_run_ ? keys::Key{} : keys::other_run,
                                    .selected = run == chosen_run_,
                                    .accent = colour})) {
            chosen_run_ = run;
        }
    }
    if (!both_fit) {
        draw_stage(ui, area, chosen_run_);
    }
}

void Theatre::advance(widgets::Ui& ui) {
    constexpr double for_ever = 1e9;
    player_.advance(ui.input().still ? for_ever : ui.input().seconds);
    if (player_.playing()) {
        ui.keep_drawing();
    }
}

void Theatre::draw_stage(widgets::Ui& ui, Rect area, std::size_t run) {
    ui.begin_pane();
    ui.scrolled_if_short(run == 0 ? "first stage" : "second stage", area, layout::smallest_stage.y,
                         [&](Rect whole) { stages_.at(run).draw(ui, whole, player_, run); });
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
    source_.draw(ui, area, player_.cursor());
    ui.panel(lower);
    lower = lower.inset(14, 7);
    draw_call_stack(ui, lower.cut_top(std::round(lower.h * 0.41F), 4), player_.cursor());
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
    if (widgets::button(
            ui, toolbar.cut_right(66, 6), words::show_source,
            {.key = keys::wide_code, .selected = panes.wide_code, .font = layout::Font::small})) {
        panes.wide_code = !panes.wide_code;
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
    std::vector<std::string> names;
    for (const trace::Id channel : channels) {
        names.push_back(words::channel(channel));
    }
    if (const auto chosen = widgets::menu(ui, toolbar.cut_right(104, 6),
                                          words::channel(player_.channel()), names)) {
        player_.show_channel(channels[*chosen]);
    }
    if (ui.pressed(keys::next_channel)) {
        const auto next = std::ranges::upper_bound(channels, player_.channel());
        player_.show_channel(next == channels.end() ? channels.front() : *next);
    }
}

}  // namespace highwater::panels
