#include "visualizer/panels/events_panel.hpp"

#include <algorithm>
#include <cmath>

#include "visualizer/playback/event_filter.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {

using layout::Font;
using layout::Rect;

void EventsPanel::draw(widgets::Ui& ui, Rect area, playback::Player& player) {
    constexpr float row_height = 20;
    Rect heading = area.cut_top(24, 4);
    ui.caption(heading.cut_left(70), words::events);
    const bool retyped =
        widgets::text_field(ui, heading.cut_right(std::min(heading.w, 200.F)), "filter", query_,
                            words::filter_hint, ui.pressed(text::keys::filter))
            .changed;
    if (retyped || filtered_run_ != player.cursor().shared_run()) {
        filtered_run_ = player.cursor().shared_run();
        filtered_until_ = 0;
        matches_.clear();
    }
    filter_some_more(ui);

    const playback::Positions* chosen = nullptr;
    if (query_.empty() && player.followed() != 0) {
        chosen = &player.journey();
    } else if (leaves_events_out()) {
        chosen = &matches_;
    }
    const auto rows_until = [chosen](std::size_t position) {
        return chosen == nullptr
                   ? position
                   : static_cast<std::size_t>(std::ranges::upper_bound(*chosen, position) -
                                              chosen->begin());
    };
    const std::size_t count = rows_until(player.position_in(0, player.horizon()));
    if (count == 0) {
        ui.label(area.cut_top(row_height), chosen != nullptr ? words::no_matches : words::no_events,
                 Font::small, ui.colours().muted);
        return;
    }

    const double visible = std::floor(area.h / row_height);
    const auto position_of_row = [chosen](std::size_t row) {
        return chosen != nullptr ? (*chosen)[row] : row + 1;
    };
    if (const int steps = ui.reach(area, "events", widgets::Reach::list).steps; steps != 0) {
        // Between two rows, the first step either way is to one of them.
        const std::size_t here = player.cursor().position();
        const auto from =
            steps > 0 ? static_cast<std::int64_t>(rows_until(here)) - 1
                      : static_cast<std::int64_t>(rows_until(std::max<std::size_t>(here, 1) - 1));
        const auto row = std::clamp(from + steps, {}, static_cast<std::int64_t>(count) - 1);
        player.seek(player.position_of(0, position_of_row(static_cast<std::size_t>(row))));
    }
    const std::size_t current = rows_until(player.cursor().position());
    if (current != last_current_ || retyped) {
        const auto row = static_cast<double>(current);
        top_row_ = std::clamp(top_row_, row + 1 - visible, std::max(row - 2, row + 1 - visible));
        last_current_ = current;
    }
    if (ui.hovers(area)) {
        top_row_ -= 3 * ui.wheel();
    }
    top_row_ = std::clamp(top_row_, 0.0, std::max(static_cast<double>(count) - visible, 0.0));
    const auto first = static_cast<std::size_t>(top_row_);
    for (std::size_t row = first; row < std::min(count, first + static_cast<std::size_t>(visible));
         ++row) {
        draw_row(ui, area.cut_top(row_height), player, position_of_row(row));
    }
}

bool EventsPanel::leaves_events_out() const {
    return !query_.empty() || !filtered_run_->checkpoints().empty();
}

// A long run takes several frames, so that typing never holds one up.
void EventsPanel::filter_some_more(widgets::Ui& ui) {
    constexpr std::size_t events_a_frame = 50'000;
    if (!leaves_events_out() || filtered_until_ >= filtered_run_->size()) {
        return;
    }
    const std::size_t after = filtered_until_;
    filtered_until_ =
        filtered_run_->settled(after + (ui.input().still ? filtered_run_->size() : events_a_frame));
    const playback::Positions found =
        playback::filter_events(*filtered_run_, query_, after, filtered_until_);
    matches_.insert(matches_.end(), found.begin(), found.end());
    ui.keep_drawing();
}

void EventsPanel::draw_row(widgets::Ui& ui, Rect rect, playback::Player& player,
                           std::size_t position) const {
    const layout::Palette& colours = ui.colours();
    const trace::Event event = player.run().checkpoint_at(position)
                                   ? trace::Event{.kind = trace::EventKind::checkpoint_ended}
                                   : *player.run().event_at(position);
    const widgets::Touch touch = ui.touch(rect, nullptr, widgets::Reach::none);
    const bool is_current = position == player.cursor().position();
    if (is_current || touch.hovered) {
        ui.box(rect.inset(-6, 0), {colours.flushed.faded(is_current ? 0.17F : 0.08F), {}, 4});
    }
    const layout::Colour ink = is_current                              ? colours.text
                               : position < player.cursor().position() ? colours.muted
                                                                       : colours.muted.faded(0.65F);
    const text::Brief brief = text::brief(event, player.run().names());
    const bool is_step = event.kind == trace::EventKind::step;
    ui.label(rect.cut_right(std::min(ui.width(Font::code, brief.figure), rect.w / 2), 8),
             brief.figure, Font::code, ink);
    rect.cut_left(is_step ? 0 : 10);
    const Font font = is_step ? Font::caption : Font::small;
    const std::string shown = ui.excerpt(brief.words, font, rect.w);
    ui.label(rect, shown, font, ink);
    if (touch.hovered && shown != brief.words) {
        ui.hint({.body = brief.words});
    }
    if (touch.hovered) {
        ui.show_hand();
    }
    if (touch.clicked) {
        player.seek(player.position_of(0, position));
    }
}

}  // namespace highwater::panels
