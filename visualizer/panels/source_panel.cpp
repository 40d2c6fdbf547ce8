#include "visualizer/panels/source_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "visualizer/embedded/files.hpp"
#include "visualizer/embedded/netty_names.hpp"
#include "visualizer/embedded/source_lines.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/flow.hpp"

namespace highwater::panels {
namespace {

using layout::Align;
using layout::Font;
using layout::Rect;

constexpr float line_number_width = 34;

std::string_view after_last(std::string_view text, char separator) {
    return text.substr(text.find_last_of(separator) + 1);
}

/// Netty's name for the function that made the event, or else for its caller.
std::string origin_of(const playback::Run& run, const trace::Event& event) {
    const trace::Tables& tables = run.trace().tables;
    const std::string& function = tables.sites[event.site].function;
    if (const std::string_view netty = embedded::netty_name_of(function); !netty.empty()) {
        return words::in_netty(netty);
    }
    const std::string_view caller =
        embedded::netty_name_of(tables.name(tables.frames[event.frame].function));
    return caller.empty() ? text::one_line(function) : words::within_netty(caller);
}

}  // namespace

bool draw_note(widgets::Ui& ui, Rect row, const Substitute& substitute) {
    const bool unfolds =
        substitute.is_folded && widgets::button(ui, row.cut_right(62, 6), words::unfold,
                                                {.key = text::keys::unfold, .font = Font::small});
    ui.label(row, substitute.note, Font::small, ui.colours().unflushed);
    return unfolds;
}

std::optional<Substitute> SourcePanel::substitute_for(const std::string& file) const {
    if (unfolded_.contains(file)) {
        return std::nullopt;
    }
    const std::optional<Substitute> own = substitutes_ ? substitutes_(file) : std::nullopt;
    return own || !folded_ ? own : folded_(file);
}

void SourcePanel::draw(widgets::Ui& ui, Rect area, const playback::Cursor& cursor) {
    const layout::Palette& colours = ui.colours();
    ui.panel(area);
    area = area.inset(14, 7);
    Rect heading = area.cut_top(22);
    ui.caption(heading.cut_left(56), words::source);
    const trace::Event* event = cursor.event();
    if (event == nullptr || event->site == 0 || cursor.position() == cursor.run().opening()) {
        widgets::Flow(ui, area.inset(0, 8)).text(words::no_site, Font::body, colours.muted);
        return;
    }

    const trace::Site& site = cursor.run().trace().tables.sites[event->site];
    const std::string file_name = text::one_line(after_last(site.file, '/'));
    load(site.file, ui.columns_in(area.w - line_number_width + 6));
    draw_heading(ui, heading, file_name);
    if (rows_.empty()) {
        ui.clipped(area, [&] {
            widgets::Flow(ui, area.inset(0, 8))
                .text(words::no_source(file_name, site.line), Font::body, colours.muted);
        });
        return;
    }
    const bool is_line_known = knows_lines(cursor.run().trace().tables, site);
    if (shown_.note.empty() || area.h > 6 * widgets::code_row_height) {
        const std::string origin =
            is_line_known ? origin_of(cursor.run(), *event) : std::string(words::line_unknown);
        ui.label(area.cut_top(20, 4), ui.excerpt(origin, Font::small, area.w), Font::small,
                 colours.text);
    }
    if (!shown_.note.empty() && draw_note(ui, area.cut_top(24, 6), shown_)) {
        unfold(site.file);
        ui.keep_drawing();
    }
    draw_rows(ui, area,
              is_line_known && !shown_.is_folded
                  ? site.line
                  : embedded::line_of_definition(shown_.text, site.function));
}

void SourcePanel::load(const std::string& file, std::size_t columns) {
    const std::string_view own = file.ends_with("pp") ? embedded::find(file).value_or("") : "";
    Substitute wanted = substitute_for(file).value_or(Substitute{.text = std::string(own)});
    if (file == file_ && columns == columns_ && wanted == shown_) {
        return;
    }
    shown_ = std::move(wanted);
    rows_ = layout::lay_out_code(shown_.text, "cpp", columns);
    file_ = file;
    columns_ = columns;
    line_ = 0;
}

bool SourcePanel::knows_lines(const trace::Tables& tables, const trace::Site& site) {
    if (tables.sites != judged_sites_) {
        judged_sites_ = tables.sites;
        has_these_lines_ = embedded::has_these_lines(tables);
    }
    return has_these_lines_ || !embedded::find(site.file);
}

void SourcePanel::draw_heading(widgets::Ui& ui, Rect row, const std::string& file_name) {
    if (!rows_.empty() && widgets::button(ui, row.cut_right(54, 8).inset(0, 1),
                                          was_copied_ ? words::copy_done : words::copy,
                                          {.key = text::keys::copy_source, .font = Font::small})) {
        ui.copy(shown_.text);
        was_copied_ = true;
    }
    ui.label(row, ui.excerpt(file_name, Font::code, row.w), Font::code, ui.colours().muted,
             Align::right);
}

void SourcePanel::draw_rows(widgets::Ui& ui, Rect area, std::size_t line) {
    const layout::Palette& colours = ui.colours();
    const float visible = std::floor(area.h / widgets::code_row_height);
    const auto row_of = [&](std::size_t wanted) {
        return static_cast<float>(
            std::ranges::lower_bound(rows_, wanted, {}, &layout::CodeRow::line) - rows_.begin());
    };
    // The code holds still while the line stays well in view.
    if (line != line_ &&
        (line_ == 0 || row_of(line) < top_row_ + 2 || row_of(line + 1) > top_row_ + visible - 2)) {
        top_row_ = row_of(line) - std::floor(visible * (shown_.is_folded ? 0.6F : 0.45F));
    }
    was_copied_ = was_copied_ && line == line_;
    line_ = line;
    top_row_ += static_cast<float>(ui.reach(area, "source", widgets::Reach::list).steps);
    if (ui.hovers(area)) {
        top_row_ -= 3 * ui.wheel();
    }
    top_row_ = std::clamp(top_row_, 0.F, std::max(static_cast<float>(rows_.size()) - visible, 0.F));

    const auto first = static_cast<std::size_t>(top_row_);
    for (std::size_t index = first;
         index < std::min(first + static_cast<std::size_t>(visible), rows_.size()); ++index) {
        const layout::CodeRow& row = rows_[index];
        Rect rect = area.cut_top(widgets::code_row_height).inset(-6, 0);
        if (row.line == line) {
            ui.fill(rect, colours.flushed.faded(0.17F));
            ui.fill({rect.x, rect.y, 2, rect.h}, colours.flushed);
        }
        ui.label(rect.cut_left(line_number_width - 4, 8),
                 row.continues ? "" : std::to_string(row.line), Font::code,
                 row.line == line ? colours.text : colours.muted.faded(0.7F), Align::right);
        ui.code_row(rect, row);
    }
}

}  // namespace highwater::panels
