#include "visualizer/panels/timeline_panel.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "visualizer/text/numbers.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::panels {

using layout::Align;
using layout::Colour;
using layout::Font;
using layout::Rect;

Colour colour_of_run(const layout::Palette& palette, std::size_t run) {
    return run == 0 ? palette.flushed : palette.unflushed;
}

void TimelinePanel::draw(widgets::Ui& ui, Rect area, playback::Player& player) {
    const layout::Palette& colours = ui.colours();
    const Rect labels = area.cut_left(38, 6);
    plot_ = area;
    plot_.cut_bottom(7);
    answer_input(ui, player);
    view_.fit(player.length(), player.position(), player.position() != last_position_);
    last_position_ = player.position();

    ui.box(plot_, {colours.well, {}, 4});
    if (player.length() == 0) {
        return;
    }
    draw_curves(ui, labels, player);
    draw_ticks(ui, player);
    if (player.horizon() < player.length()) {
        const float edge = std::clamp(x_of(player.horizon()), plot_.x, plot_.right());
        const Rect hidden{edge, plot_.y, plot_.right() - edge, plot_.h};
        ui.box(hidden, {mix(colours.well, colours.border, 0.45F), {}, 4});
        if (hidden.w > ui.width(Font::small, player.why_hidden()) + 8) {
            ui.label(hidden, player.why_hidden(), Font::small, colours.muted, Align::centre);
        }
    }
    if (view_.is_zoomed()) {
        const auto share = [&](double at) {
            return layout::fraction(view_.position_at(at), player.length());
        };
        ui.box({plot_.x + plot_.w * share(0), plot_.y - 4,
                std::max(plot_.w * (share(1) - share(0)), 4.F), 3},
               {colours.muted, {}, 1.5F});
    }
    if (const float x = x_of(player.position()); x >= plot_.x - 1 && x <= plot_.right() + 1) {
        ui.fill({x - 1, plot_.y - 2, 2, plot_.h + 4}, colours.text);
        ui.triangle({x - 5, plot_.y - 4}, {x + 5, plot_.y - 4}, {x, plot_.y + 3}, colours.text);
    }
}

float TimelinePanel::x_of(std::size_t position) const {
    return plot_.x + plot_.w * static_cast<float>(view_.share_of(position));
}

void TimelinePanel::answer_input(widgets::Ui& ui, playback::Player& player) {
    const widgets::Touch touch = ui.touch(plot_.inset(-4, -4), "timeline", widgets::Reach::none);
    const double share = layout::fraction(ui.mouse().x - plot_.x, plot_.w);
    const std::size_t pointed = std::min(view_.position_at(share), player.horizon());
    if (touch.held) {
        player.seek(pointed);
    }
    if (touch.hovered) {
        view_.zoom(std::pow(1.4, ui.wheel()), share);
        view_.pan(-ui.right_drag() / plot_.w);
        const auto pending_in = [&](std::size_t run) {
            const std::size_t own = player.position_in(run, pointed);
            const auto& history = player.cursors()[run].run().history_of(player.channel());
            return words::bytes(history.between(own, own).most);
        };
        const std::string pending = player.cursors().size() == 2
                                        ? words::in_each_run(pending_in(0), pending_in(1))
                                        : pending_in(0);
        ui.hint({words::plot_title(pointed), words::plot_hint(pending)});
    }
    const double playhead = std::clamp(view_.share_of(player.position()), 0.0, 1.0);
    if (ui.pressed(text::keys::zoom_in)) {
        view_.zoom(2, playhead);
    } else if (ui.pressed(text::keys::zoom_out)) {
        view_.zoom(0.5, playhead);
    }
}

float TimelinePanel::y_of(std::int64_t bytes, std::int64_t peak) const {
    return std::round(plot_.bottom() - 1 - (plot_.h - 6) * layout::fraction(bytes, peak));
}

Rect TimelinePanel::columns_of(const layout::Band& band, float top, float bottom) const {
    return {plot_.x + static_cast<float>(band.first_column), top, static_cast<float>(band.columns),
            bottom - top};
}

void TimelinePanel::draw_curves(const widgets::Ui& ui, Rect labels,
                                const playback::Player& player) const {
    const layout::Palette& colours = ui.colours();
    std::vector<std::vector<layout::Band>> curves;
    std::int64_t peak = 0;
    std::int64_t high_mark = 1;
    for (std::size_t run = 0; run < player.cursors().size(); ++run) {
        curves.push_back(layout::plot(player, run, view_, static_cast<int>(plot_.w)));
        for (const layout::Band& band : curves.back()) {
            peak = std::max(peak, band.pending.most);
            high_mark = std::max(high_mark, band.marks.high);
        }
    }
    // Against marks that it never comes near, the curve would lie flat.
    const bool shows_marks = peak == 0 || peak > high_mark / 8;
    peak = shows_marks ? std::max(peak, high_mark + high_mark / 8) : peak;

    // With two runs, each shades its own half, and the first's line shows beside the second's.
    Rect lanes = plot_;
    for (std::size_t run = 0; run < curves.size(); ++run) {
        const Rect lane = lanes.cut_top(plot_.h / static_cast<float>(curves.size()));
        const Colour colour = colour_of_run(colours, run);
        const float half = curves.size() == 2 && run == 0 ? 2 : 1;
        for (const layout::Band& band : curves[run]) {
            const float top = y_of(band.pending.most, peak);
            const float bottom = y_of(band.pending.least, peak);
            ui.fill(columns_of(band, lane.y, lane.bottom()),
                    colours.bad.faded(band.pending.unwritable ? 0.11F : 0));
            ui.fill(columns_of(band, bottom, plot_.bottom()),
                    (band.pending.unwritable && curves.size() == 1 ? colours.bad : colour)
                        .faded(0.14F));
            ui.fill(
                columns_of(band, top - half, bottom + 1).inset(top == bottom ? 0 : -0.5F * half, 0),
                colour);
        }
    }

    if (curves.size() == 1) {
        label_unwritable_spans(ui, curves.front());
    }
    if (!shows_marks) {
        ui.label(labels.cut_top(15), text::compact(peak), Font::small, colours.muted, Align::right);
        return;
    }
    draw_marks(ui, labels, curves.front(), peak);
}

void TimelinePanel::draw_marks(const widgets::Ui& ui, Rect labels,
                               std::span<const layout::Band> bands, std::int64_t peak) const {
    const layout::Palette& colours = ui.colours();
    for (auto first = bands.begin(); first != bands.end();) {
        const auto end = std::find_if(first, bands.end(),
                                      [&](auto& band) { return band.marks != first->marks; });
        for (const std::int64_t mark : {first->marks.low, first->marks.high}) {
            ui.dashed_line({columns_of(*first, 0, 0).x, y_of(mark, peak)},
                           {columns_of(*(end - 1), 0, 0).right(), y_of(mark, peak)}, colours.muted);
        }
        first = end;
    }
    if (!bands.empty()) {
        constexpr float row = 15;
        const float low = std::clamp(y_of(bands.front().marks.low, peak) - row / 2, plot_.y + row,
                                     plot_.bottom() - 8);
        const float high = std::min(y_of(bands.front().marks.high, peak) - row / 2, low - row);
        ui.label({labels.x, high, labels.w, row}, words::high, Font::small, colours.muted,
                 Align::right);
        ui.label({labels.x, low, labels.w, row}, words::low, Font::small, colours.muted,
                 Align::right);
    }
}

void TimelinePanel::label_unwritable_spans(const widgets::Ui& ui,
                                           std::span<const layout::Band> bands) const {
    const auto is_unwritable = [](const layout::Band& band) { return band.pending.unwritable; };
    const float needed = ui.width(Font::small, words::unwritable) + 12;
    for (auto first = std::ranges::find_if(bands, is_unwritable); first != bands.end();) {
        const auto end = std::find_if_not(first, bands.end(), is_unwritable);
        const int columns = (end - 1)->first_column + (end - 1)->columns - first->first_column;
        const Rect span{plot_.x + static_cast<float>(first->first_column), plot_.bottom() - 19,
                        static_cast<float>(columns), 16};
        if (span.w >= needed) {
            // In the middle, since the curve is still climbing at the start of a span.
            ui.label(span, words::unwritable, Font::small, ui.colours().bad, Align::centre);
        }
        first = std::find_if(end, bands.end(), is_unwritable);
    }
}

void TimelinePanel::draw_ticks(const widgets::Ui& ui, const playback::Player& player) const {
    // Each search skips to the next free place, so the cost does not grow with the run.
    const auto ticks = [&](const playback::Positions& positions, bool are_own, float width,
                           Colour colour) {
        const auto shared = [&](std::size_t position) {
            return are_own ? player.position_of(0, position) : position;
        };
        auto next = std::ranges::lower_bound(positions, view_.position_at(0), {}, shared);
        while (next != positions.end() &&
               shared(*next) <= std::min(view_.position_at(1), player.horizon())) {
            const float x = std::max(x_of(shared(*next)), plot_.x);
            ui.fill({x - width / 2, plot_.bottom() + 2, width, 5}, colour);
            next = std::ranges::upper_bound(next + 1, positions.end(),
                                            view_.position_at((x + 4 - plot_.x) / plot_.w), {},
                                            shared);
        }
    };
    ticks(player.run().positions_of(playback::Landmark::step_end), true, 1, ui.colours().muted);
    ticks(player.differences(), false, 3, ui.colours().bad);
    ticks(player.journey(), true, 3, ui.colours().followed);
}

}  // namespace highwater::panels
