#include "visualizer/panels/channel_table.hpp"

#include <algorithm>

#include "visualizer/layout/screen.hpp"
#include "visualizer/panels/report_look.hpp"
#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/text/diagnosis_words.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {
namespace {

namespace keys = text::keys;
using layout::Align;
using layout::Font;
using layout::Rect;
using playback::RankedRow;

constexpr float table_row_height = 30;
constexpr float table_heading_height = 28;
constexpr float column_names_height = 24;

struct TableColumns {
    explicit TableColumns(Rect row) {
        row = row.inset(8, 0);
        name = row.cut_left(std::min(row.w * 0.23F, 220.F), 4);
        finding = row.cut_right(std::max(row.w * 0.3F, 184.F), 12);
        held = row.cut_left(98, 4);
        counted = row.cut_left(88, 14);
        bar = row.centred(row.w, 14);
    }

    Rect name;
    Rect held;
    Rect counted;
    Rect bar;
    Rect finding;
};

void draw_column_names(const widgets::Ui& ui, const TableColumns& columns) {
    const layout::Colour ink = ui.colours().muted;
    ui.label(columns.name, words::report_view::channel, Font::small, ink);
    ui.label(columns.held, words::report_view::held, Font::small, ink, Align::right);
    ui.label(columns.counted, words::netty_counts, Font::small, ink, Align::right);
    ui.label(columns.bar, words::report_view::where, Font::small, ink);
    ui.label(columns.finding, words::report_view::finding, Font::small, ink);
}

void draw_holdings(widgets::Ui& ui, const TableColumns& columns,
                   const diagnosis::ChannelReport& channel, std::int64_t scale) {
    const layout::Palette& colours = ui.colours();
    draw_cell(ui, columns.name, channel.name, Font::code, colours.text);
    const std::string held =
        channel.earlier_in_handlers > channel.held
            ? words::report::held_earlier(amount_of(trace::Held{channel.held_when_last_seen()}))
            : amount_of({channel.held, channel.held_is_all});
    draw_cell(ui, columns.held, held, Font::code,
              channel.held_when_last_seen() > 0 ? colours.text : colours.muted, Align::right);
    draw_cell(ui, columns.counted, channel.closed ? say(words::closed) : amount_of(channel.pending),
              Font::code, colours.muted, Align::right);
    diagnosis::BytesByPlace bytes = channel.bytes;
    if (channel.earlier_in_handlers > 0) {
        bytes.at(static_cast<std::size_t>(trace::Place::handlers)) = channel.earlier_in_handlers;
    }
    draw_places(ui, columns.bar, bytes, scale);
}

}  // namespace

bool ChannelTable::show(const playback::SharedRun& run) {
    if (run == run_) {
        return false;
    }
    *this = {};
    run_ = run;
    for (const diagnosis::ChannelReport& channel : run->diagnosis().channels) {
        most_held_ = std::max(most_held_, channel.held_when_last_seen());
    }
    rank();
    if (const auto& findings = run->diagnosis().findings; !findings.empty()) {
        choose(findings.front());
    }
    return true;
}

void ChannelTable::choose(const diagnosis::Finding& finding) {
    if (std::ranges::count(ranking_.rows, &finding, &RankedRow::finding) == 0) {
        filter_.clear();
        rank();
    }
    const auto row = std::ranges::find(ranking_.rows, &finding, &RankedRow::finding);
    chosen_ = row != ranking_.rows.end() ? *row : RankedRow{nullptr, &finding};
    frames_to_reveal_ = 2;
}

void ChannelTable::rank() {
    ranking_ = playback::rank(run_->diagnosis(), filter_, folding_);
    if (!ranking_.rows.empty() && std::ranges::count(ranking_.rows, chosen_) == 0) {
        chosen_ = ranking_.rows.front();
    }
    frames_to_reveal_ = 2;
}

void ChannelTable::move_choice(int steps) {
    const auto& rows = ranking_.rows;
    if (steps == 0 || rows.empty()) {
        return;
    }
    const std::ptrdiff_t wanted = std::ranges::find(rows, chosen_) - rows.begin() + steps;
    chosen_ = rows[static_cast<std::size_t>(std::clamp(wanted, {}, std::ssize(rows) - 1))];
    frames_to_reveal_ = 1;
}

float ChannelTable::whole_height() const {
    const std::size_t rows =
        std::max<std::size_t>(ranking_.rows.size(), 1) + (ranking_.folded > 0 ? 1 : 0);
    return table_heading_height + column_names_height + static_cast<float>(rows) * table_row_height;
}

void ChannelTable::draw(widgets::Ui& ui, Rect area) {
    draw_heading(ui, area.cut_top(table_heading_height));
    // The chosen row's tint and the scroll bar go in the margins.
    area = area.inset(-8, 0);
    Rect names = area.cut_top(column_names_height);
    names.cut_right(layout::scrollbar_room);
    draw_column_names(ui, TableColumns(names));
    if (ranking_.folded > 0) {
        draw_folded_line(ui, area.cut_bottom(table_row_height));
    }
    if (ranking_.rows.empty()) {
        ui.label(area.cut_top(table_row_height).inset(8, 0),
                 filter_.empty() ? words::report_view::no_channels : words::report_view::no_match,
                 Font::body, ui.colours().muted);
        return;
    }
    move_choice(ui.reach(area, "chosen row", widgets::Reach::list).steps);
    for (const keys::Key& key : {keys::next_row, keys::previous_row, keys::next_page,
                                 keys::previous_page, keys::start, keys::end}) {
        move_choice(ui.pressed(key) ? steps_for(key.name, widgets::Reach::list) : 0);
    }
    const auto content = [&](Rect column) {
        draw_rows(ui, column, area);
        return static_cast<float>(ranking_.rows.size()) * table_row_height;
    };
    ui.scrolled("channels", area, content, widgets::Reach::none);
}

void ChannelTable::draw_heading(widgets::Ui& ui, Rect row) {
    if (widgets::text_field(ui, row.cut_right(220, 8).inset(0, 1), "channel filter", filter_,
                            words::report_view::filter, ui.pressed(keys::filter_channels))
            .changed) {
        rank();
    }
    ui.caption(row, words::report_view::channels);
}

void ChannelTable::draw_rows(widgets::Ui& ui, Rect column, Rect view) {
    const auto& rows = ranking_.rows;
    const auto place_of = [&](std::size_t index) {
        return Rect{column.x, column.y + static_cast<float>(index) * table_row_height, column.w,
                    table_row_height};
    };
    if (frames_to_reveal_ > 0) {
        --frames_to_reveal_;
        ui.scroll_into_view(
            place_of(static_cast<std::size_t>(std::ranges::find(rows, chosen_) - rows.begin())));
    }
    for (auto index = static_cast<std::size_t>(std::max(view.y - column.y, 0.F) / table_row_height);
         index < rows.size() && place_of(index).y < view.bottom(); ++index) {
        draw_row(ui, place_of(index), index);
    }
}

void ChannelTable::draw_row(widgets::Ui& ui, Rect rect, std::size_t index) {
    const layout::Palette& colours = ui.colours();
    const auto [channel, finding] = ranking_.rows[index];
    const widgets::Touch touch = ui.touch(rect, nullptr, widgets::Reach::none);
    chosen_ = touch.clicked ? ranking_.rows[index] : chosen_;
    if (const bool is_chosen = chosen_ == ranking_.rows[index]; is_chosen || touch.hovered) {
        ui.box(rect, {colours.flushed.faded(is_chosen ? 0.17F : 0.08F), {}, 5});
    }
    if (touch.hovered) {
        ui.show_hand();
    }

    TableColumns columns(rect);
    if (channel == nullptr) {
        ui.label(columns.name, words::report_view::whole_service, Font::body, colours.muted);
    } else if (index == 0 || ranking_.rows[index - 1].channel != channel) {
        draw_holdings(ui, columns, *channel, most_held_);
    } else {
        draw_cell(ui, columns.name, channel->name, Font::code, colours.muted);
    }
    if (finding != nullptr) {
        draw_finding_mark(ui, columns.finding.cut_left(12, 6).centre(), *finding);
        draw_cell(ui, columns.finding, finding->rule, Font::body,
                  colour_of_finding(colours, *finding));
    } else if (channel != nullptr) {
        draw_cell(ui, columns.finding,
                  channel->remark.empty() ? say(words::report_view::no_finding)
                                          : words::report::only_a_remark(channel->remark),
                  Font::body, colours.muted);
    }
}

void ChannelTable::draw_folded_line(widgets::Ui& ui, Rect row) {
    const widgets::Touch touch = ui.touch(row);
    const trace::Held& bytes = ranking_.folded_bytes;
    draw_cell(ui, row.inset(8, 0),
              bytes.is_all || bytes.bytes > 0
                  ? words::report_view::folded_channels(ranking_.folded, amount_of(bytes))
                  : words::report_view::folded_unknown(ranking_.folded),
              Font::body, touch.hovered ? ui.colours().text : ui.colours().muted);
    if (touch.wants_hint) {
        ui.hint({.body = say(words::report_view::unfold_hint)});
    }
    if (touch.clicked) {
        folding_ = playback::Folding::none;
        rank();
    }
}

}  // namespace highwater::panels
