#include "visualizer/panels/clock_panel.hpp"

#include <algorithm>
#include <string>

#include "visualizer/layout/screen.hpp"
#include "visualizer/panels/timeline_panel.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/timeline_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {
namespace {

using layout::Align;
using layout::AxisUnit;
using layout::Font;
using layout::Rect;

constexpr float clock_row = 16;

std::size_t index_of_kind(const playback::Run& run) {
    return static_cast<std::size_t>(run.trace().header.time);
}

std::int64_t now_at(const playback::Cursor& cursor) {
    return cursor.run().clock().at(cursor.position());
}

void draw_two_clocks(widgets::Ui& ui, Rect place, const playback::Player& player) {
    const auto cursors = player.cursors();
    const auto reading = [&](std::size_t run) {
        return text::duration_of_ns(now_at(cursors[run]));
    };
    if (ui.hovers(place)) {
        ui.hint({std::string(words::two_clocks_title),
                 words::two_clocks_hint(reading(0), kind_of_time(cursors[0].run()), reading(1),
                                        kind_of_time(cursors[1].run()))});
    }
    const bool has_caption = place.h >= 3 * clock_row;
    Rect rows = place.centred(place.w, (has_caption ? 3.F : 2.F) * clock_row);
    if (has_caption) {
        ui.label(rows.cut_top(clock_row), words::two_clocks, Font::small, ui.colours().muted,
                 Align::centre);
    }
    for (std::size_t run = 0; run < 2; ++run) {
        ui.label(rows.cut_top(clock_row),
                 words::time_in_short.at(index_of_kind(cursors[run].run()))(reading(run)),
                 Font::small, colour_of_run(ui.colours(), run), Align::centre);
    }
}

void draw_reading(widgets::Ui& ui, Rect place, const playback::Player& player,
                  std::int64_t precision_ns) {
    const playback::Run& run = player.run();
    const std::size_t kind = index_of_kind(run);
    if (ui.hovers(place)) {
        std::string about(words::about_kinds_of_time.at(kind));
        if (const std::size_t events = run.clock().out_of_order(); events > 0) {
            about = words::two_sentences(about, words::times_out_of_order(events));
        }
        ui.hint({text::clock_reading(now_at(player.cursor())), about});
    }
    const std::int64_t now = std::max(now_at(player.cursor()), now_at(player.cursors().back()));
    const std::string rough = text::duration_of_ns(now);
    if (place.h < 2 * clock_row) {
        ui.label(place, words::time_in_short.at(kind)(rough), Font::small, ui.colours().text,
                 Align::centre);
        return;
    }
    const std::string fine = text::clock_reading(now, precision_ns);
    const bool is_better = now / precision_ns >= 100 && ui.width(Font::body, fine) <= place.w;
    Rect rows = place.centred(place.w, 2 * clock_row + 2);
    ui.label(rows.cut_top(clock_row + 2), is_better ? fine : rough, Font::body, ui.colours().text,
             Align::centre);
    ui.label(rows, kind_of_time(run), Font::small, ui.colours().muted, Align::centre);
}

AxisUnit draw_switch(widgets::Ui& ui, Rect row, AxisUnit measure) {
    const auto choice = [&](Rect rect, std::string_view label, AxisUnit meaning) {
        const bool is_chosen = measure == meaning;
        return widgets::button(ui, rect, label,
                               {.key = is_chosen ? text::keys::Key{} : text::keys::time_axis,
                                .selected = is_chosen,
                                .font = Font::small});
    };
    const bool wants_events = choice(row.cut_left(66, 2), words::by_events, AxisUnit::events);
    const bool wants_time = choice(row, words::by_time, AxisUnit::time);
    return wants_events ? AxisUnit::events : wants_time ? AxisUnit::time : measure;
}

}  // namespace

AxisUnit draw_clock(widgets::Ui& ui, Rect& area, const playback::Player& player, AxisUnit measure,
                    std::int64_t precision_ns) {
    // The plot matters more, and the key works all the same.
    const bool has_room = area.w >= 300;
    const auto take = [&](float width) {
        return has_room ? area.cut_right(width, 8) : layout::out_of_sight({0, 0, width, area.h});
    };
    switch (layout::timing_of(player)) {
        case layout::Timing::stands_still: return measure;
        case layout::Timing::two_clocks: draw_two_clocks(ui, take(102), player); return measure;
        case layout::Timing::passes: break;
    }
    Rect place = take(128);
    measure = draw_switch(ui, place.cut_top(22, 2), measure);
    draw_reading(ui, place, player, precision_ns);
    return measure;
}

std::string_view kind_of_time(const playback::Run& run) {
    return words::kinds_of_time.at(index_of_kind(run));
}

}  // namespace highwater::panels
