#include "visualizer/panels/failure_strip.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "visualizer/layout/screen.hpp"
#include "visualizer/panels/source_panel.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/source_words.hpp"
#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/flow.hpp"

namespace highwater::panels {
namespace {

constexpr float strip_heading_height = 22;
constexpr float fold_button_width = 56;

}  // namespace

void FailureStrip::open(std::optional<Failure> failure, playback::Player& player) {
    failure_ = std::move(failure);
    if (!failure_) {
        return;
    }
    moment_ = player.position_of(0, player.cursors().front().run().size());
    if (player.cursors().size() == 2) {
        moment_ = std::max(moment_, player.position_of(1, failure_->reference_position));
    }
    player.seek(moment_);
    is_new_ = true;
    is_folded_ = false;
    columns_ = 0;
}

void FailureStrip::draw(widgets::Ui& ui, layout::Rect& area, playback::Player& player) {
    if (!failure_) {
        return;
    }
    // On a short screen, the message and the stage cannot both be read.
    const bool can_fold = area.h < 420;
    if (can_fold && is_folded_) {
        area.cut_top(4);
        layout::Rect row = area.cut_top(22).inset(layout::gutter, 0);
        ui.begin_pane();
        draw_fold_button(ui, row);
        ui.label(row, ui.excerpt(words::failed_test(failure_->test), layout::Font::strong, row.w),
                 layout::Font::strong, ui.colours().bad);
        return;
    }
    constexpr float padding = 6;
    constexpr float narrowest_for_two_columns = 760;
    const float code_rows = area.h < 800 ? 3 : 5;
    const float code_height = strip_heading_height + code_rows * widgets::code_row_height;
    layout::Rect strip = area.cut_top(layout::gutter + code_height + 2 * padding);
    strip.cut_top(layout::gutter);
    strip = strip.inset(layout::gutter, 0);
    ui.begin_pane();
    ui.box(strip, {ui.colours().panel, ui.colours().bad, 8});
    strip = strip.inset(14, padding);
    if (can_fold) {
        layout::Rect corner = strip.cut_right(fold_button_width, 6).cut_top(strip_heading_height);
        draw_fold_button(ui, corner);
    }

    const bool has_code = failure_->line != 0;
    const bool is_wide = has_code && strip.w >= narrowest_for_two_columns;
    const layout::Rect code = is_wide ? strip.cut_right(std::floor(strip.w * 0.44F), 14) : strip;
    if (!has_code) {
        layout::Rect corner =
            strip.cut_right(widgets::button_width(ui, words::go_to_failure, layout::Font::small), 6)
                .cut_top(strip_heading_height - 2);
        draw_way_back(ui, corner, player);
    }
    ui.scrolled("failure", strip, [&](layout::Rect column) {
        if (std::exchange(is_new_, false)) {
            ui.scroll_to_top();
        }
        const float height = draw_message(ui, column, strip.h);
        if (is_wide || !has_code) {
            return height;
        }
        draw_code(ui, {column.x, column.y + height, column.w, code_height}, player);
        return height + code_height;
    });
    if (is_wide) {
        draw_code(ui, code, player);
    }
}

void FailureStrip::draw_fold_button(widgets::Ui& ui, layout::Rect& row) {
    if (widgets::button(
            ui, row.cut_right(fold_button_width, 6), words::show_stage,
            {.key = text::keys::show_stage, .selected = is_folded_, .font = layout::Font::small})) {
        is_folded_ = !is_folded_;
    }
}

float FailureStrip::draw_message(widgets::Ui& ui, layout::Rect column, float room) const {
    using layout::Font;
    widgets::Flow flow(ui, column);
    flow.text(words::failed_test(failure_->test), Font::strong, ui.colours().bad);
    const bool fits =
        flow.height() + widgets::Flow::height_of(ui, failure_->message, Font::body, column.w) <=
        room;
    flow.text(failure_->message, fits ? Font::body : Font::small, ui.colours().text);
    return flow.height();
}

void FailureStrip::draw_way_back(widgets::Ui& ui, layout::Rect& row,
                                 playback::Player& player) const {
    using layout::Font;
    if (!is_at(player) &&
        widgets::button(
            ui, row.cut_right(widgets::button_width(ui, words::go_to_failure, Font::small), 6),
            words::go_to_failure,
            {.key = {.purpose = words::go_to_failure_hint}, .font = Font::small})) {
        player.seek(moment_);
    }
}

void FailureStrip::draw_code(widgets::Ui& ui, layout::Rect area, playback::Player& player) {
    using layout::Font;
    layout::Rect heading = area.cut_top(strip_heading_height - 2, 2);
    draw_way_back(ui, heading, player);
    ui.label(heading, ui.excerpt(failure_->about_line, Font::small, heading.w), Font::small,
             ui.colours().muted);
    if (const std::size_t columns = code_columns_in(ui, area.w);
        std::exchange(columns_, columns) != columns) {
        rows_ = layout::lay_out_code(player.cursors().front().run().listing().text, "cpp", columns);
    }
    const auto visible = static_cast<std::size_t>(area.h / widgets::code_row_height);
    const auto own = static_cast<std::size_t>(
        std::ranges::lower_bound(rows_, failure_->line, {}, &layout::CodeRow::line) -
        rows_.begin());
    const std::size_t first = own - std::min(own, failure_->starts_function ? 0 : visible / 2);
    for (std::size_t index = first; index < std::min(first + visible, rows_.size()); ++index) {
        draw_numbered_row(
            ui, area.cut_top(widgets::code_row_height), rows_[index],
            rows_[index].line == failure_->line ? std::optional(ui.colours().bad) : std::nullopt);
    }
}

}  // namespace highwater::panels
