#include "visualizer/panels/lane_card.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "visualizer/base/strings.hpp"
#include "visualizer/embedded/real_statement.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {
namespace {

using layout::Font;
using layout::Rect;
using Status = sim::Lane::Status;

constexpr float card_row_height = 19;
constexpr std::size_t most_code_rows = 2;

/// Where a thread stands, unless that is in the simulator. A switch point comes just before the
/// statement that it is for.
std::optional<embedded::CodePlace> place_of_lane(const sim::Lane& lane) {
    const embedded::CodeFile* file = embedded::find_code(lane.file);
    if (lane.is_idle || file == nullptr || embedded::is_plumbing(lane.file)) {
        return std::nullopt;
    }
    return embedded::next_real_statement(*file, lane.line);
}

std::string_view source_line(const embedded::CodePlace& place) {
    return trimmed(split(embedded::find_code(place.file)->text, '\n').at(place.line - 1));
}

void draw_place_of(widgets::Ui& ui, Rect row, const embedded::CodePlace& at) {
    const std::string place = words::lane_place(at.file.substr(at.file.rfind('/') + 1), at.line);
    const bool fits = ui.width(Font::small, place) <= row.w;
    ui.label(row, fits ? place : words::lane_line(at.line), Font::small, ui.colours().muted,
             layout::Align::right);
    if (!fits && ui.hovers(row)) {
        ui.hint({.body = place});
    }
}

void draw_line_of(const widgets::Ui& ui, Rect area, const embedded::CodePlace& at,
                  const SourcePanel& source) {
    if (const auto folded = source.substitute_for(at.file)) {
        ui.label(area.cut_top(widgets::code_row_height), folded->note, Font::small,
                 ui.colours().muted);
        return;
    }
    const auto rows = layout::lay_out_code(source_line(at), "cpp", ui.columns_in(area.w));
    for (std::size_t row = 0; row < std::min(rows.size(), most_code_rows); ++row) {
        ui.code_row(area.cut_top(widgets::code_row_height), rows[row]);
    }
}

}  // namespace

LaneWish draw_lane(widgets::Ui& ui, widgets::Flow& flow, const sim::Lane& lane, std::size_t number,
                   bool may_move, const SourcePanel& source) {
    const layout::Palette& colours = ui.colours();
    const bool can_move = may_move && lane.status == Status::ready;
    const bool is_stuck = lane.status == Status::blocked && !lane.is_idle;
    const layout::Colour accent = can_move ? colours.good : is_stuck ? colours.bad : colours.muted;

    // Every card is as tall as the tallest, so that none moves from under the mouse.
    Rect card = flow.take(16 + 2 * card_row_height + most_code_rows * widgets::code_row_height, 6);
    Rect inside = card.inset(10, 7);
    Rect heading = inside.cut_top(card_row_height, 1);
    const Rect run_on = can_move ? heading.cut_right(62, 8) : Rect{};
    const bool hovered = can_move && ui.hovers(card) && !ui.hovers(run_on);
    ui.box(card, {hovered ? colours.tint(accent) : colours.well,
                  can_move || is_stuck ? accent : colours.border});

    const std::string key = std::to_string(number);
    ui.label(heading.cut_left(16), key, Font::code, colours.muted);
    ui.label(heading.cut_left(ui.width(Font::strong, lane.thread) + 10), lane.thread, Font::strong,
             colours.text);
    ui.label(inside.cut_top(card_row_height, 1), lane.status_text(), Font::body, accent);
    if (const auto place = place_of_lane(lane)) {
        draw_place_of(ui, heading, *place);
        draw_line_of(ui, inside, *place, source);
    }
    if (!can_move) {
        return LaneWish::none;
    }
    if (widgets::button(ui, run_on, words::run_on,
                        {.key = {.purpose = words::run_on_hint}, .font = Font::small})) {
        return LaneWish::run_on;
    }
    if (hovered) {
        ui.show_hand();
    }
    return ui.touch(card).clicked || ui.pressed({key}) ? LaneWish::one_turn : LaneWish::none;
}

}  // namespace highwater::panels
