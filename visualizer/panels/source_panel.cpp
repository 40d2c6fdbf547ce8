#include "visualizer/panels/source_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "visualizer/embedded/netty_names.hpp"
#include "visualizer/embedded/real_statement.hpp"
#include "visualizer/embedded/source_lines.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/source_words.hpp"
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

std::string file_name_of(const playback::SourceLine& source) {
    return source.script && source.place.file.empty()
               ? std::string(words::source_of_steps)
               : text::one_line(after_last(source.place.file, '/'));
}

/// Netty's name for the function that made the event, or else for its caller.
std::string origin_of(const std::string& function, const playback::Cursor& cursor) {
    if (const std::string_view netty = embedded::netty_name_of(function); !netty.empty()) {
        return words::in_netty(netty);
    }
    const trace::Tables& tables = cursor.run().trace().tables;
    const std::string& frame = tables.name(tables.frames[cursor.event()->frame].function);
    if (const std::string_view caller = embedded::netty_name_of(frame); !caller.empty()) {
        return words::within_netty(caller);
    }
    return text::one_line(embedded::serves_the_trace(function) ? frame : function);
}

/// Why the pane shows this line.
std::string reason_for(const playback::SourceLine& source, const playback::Cursor& cursor) {
    using Role = playback::SourceLine::Role;
    const std::string& function = source.place.function;
    const bool is_ports =
        source.place.file.starts_with("core/") && !embedded::is_of_a_program(source.place.file);
    switch (source.role) {
        case Role::none: break;
        case Role::start: return words::source_starts;
        case Role::statement:
            return is_ports || !embedded::netty_name_of(function).empty()
                       ? origin_of(function, cursor)
                       : text::one_line(function);
        case Role::unplaced: return words::line_unknown;
        case Role::handler: return words::source_enters(text::one_line(function));
        case Role::step: return words::source_step;
        case Role::nearby: return words::source_nearby;
    }
    return {};
}

}  // namespace

bool draw_note(widgets::Ui& ui, Rect row, const Substitute& substitute) {
    const bool unfolds =
        substitute.is_folded && widgets::button(ui, row.cut_right(62, 6), words::unfold,
                                                {.key = text::keys::unfold, .font = Font::small});
    ui.label(row, substitute.note, Font::small, ui.colours().unflushed);
    return unfolds;
}

std::size_t code_columns_in(const widgets::Ui& ui, float width) {
    return ui.columns_in(width - line_number_width + 6);
}

void draw_numbered_row(const widgets::Ui& ui, Rect rect, const layout::CodeRow& row,
                       std::optional<layout::Colour> mark) {
    rect = rect.inset(-6, 0);
    if (mark) {
        ui.fill(rect, mark->faded(0.17F));
        ui.fill({rect.x, rect.y, 2, rect.h}, *mark);
    }
    // Of a long number, the last digits tell its line from the neighbours.
    const std::string number =
        row.line < 1000 ? std::to_string(row.line) : fmt::format("…{:02}", row.line % 100);
    ui.label(rect.cut_left(line_number_width - 4, 8), row.continues ? "" : number, Font::code,
             mark ? ui.colours().text : ui.colours().muted.faded(0.7F), Align::right);
    ui.code_row(rect, row);
}

std::optional<Substitute> SourcePanel::substitute_for(const std::string& file) const {
    return folded_ && !unfolded_.contains(file) ? folded_(file) : std::nullopt;
}

void SourcePanel::draw(widgets::Ui& ui, Rect area, const playback::Cursor& cursor) {
    const layout::Palette& colours = ui.colours();
    ui.panel(area);
    area = area.inset(14, 7);
    Rect heading = area.cut_top(22);
    ui.caption(heading.cut_left(56), words::source);
    follow(cursor);
    if (source_.role == playback::SourceLine::Role::none) {
        widgets::Flow(ui, area.inset(0, 8))
            .text(cursor.run().trace().tables.sites.size() > 1 || cursor.run().size() == 0
                      ? words::no_site
                      : words::no_sites,
                  Font::body, colours.muted);
        return;
    }

    const embedded::CodePlace& place = source_.place;
    const std::string file_name = file_name_of(source_);
    load(cursor.run(), code_columns_in(ui, area.w));
    draw_heading(ui, heading, file_name);
    if (rows_.empty() && !source_.script) {
        ui.clipped(area, [&] {
            widgets::Flow(ui, area.inset(0, 8))
                .text(words::no_source(file_name, place.line), Font::body, colours.muted);
        });
        return;
    }
    if (shown_.note.empty() || area.h > 6 * widgets::code_row_height) {
        std::string reason = reason_for(source_, cursor);
        // Of a long name, the method says more than its class.
        if (const std::size_t dot = reason.rfind('.');
            dot != std::string::npos && ui.width(Font::small, reason) > area.w) {
            const std::size_t name = reason.rfind(' ', dot) + 1;
            reason.erase(name, dot + 1 < reason.size() ? dot + 1 - name : 0);
        }
        ui.label(area.cut_top(20, 4), ui.excerpt(reason, Font::small, area.w), Font::small,
                 colours.text);
    }
    if (!shown_.note.empty() && draw_note(ui, area.cut_top(24, 6), shown_)) {
        unfold(place.file);
        ui.keep_drawing();
    }
    draw_rows(
        ui, area,
        shown_.is_folded ? embedded::line_of_definition(shown_.text, place.function) : place.line);
}

void SourcePanel::draw_line(widgets::Ui& ui, Rect row, const playback::Cursor& cursor) {
    follow(cursor);
    if (source_.role <= playback::SourceLine::Role::start) {
        return;
    }
    const layout::Palette& colours = ui.colours();
    load(cursor.run(), code_columns_in(ui, row.w));
    const std::size_t line = shown_.is_folded ? 0 : source_.place.line;
    const std::string file_name = file_name_of(source_);
    const std::string place = line == 0 ? file_name : words::file_and_line(file_name, line);
    const std::string code =
        line < first_line_ ? "" : embedded::statement_at(shown_.text, line - first_line_ + 1);
    if (ui.hovers(row)) {
        ui.hint({place, shown_.is_folded ? shown_.note : code}, reason_for(source_, cursor));
    }

    row = row.inset(6, 0);
    if (const float width = ui.width(Font::small, place); width < row.w / 2) {
        ui.label(row.cut_right(width + 4, 12), place, Font::small, colours.muted, Align::right);
    }
    if (shown_.is_folded) {
        const std::string name = ui.excerpt(source_.place.function, Font::code, row.w);
        ui.label(row.cut_left(ui.width(Font::code, name), 12), name, Font::code, colours.text);
        ui.label(row, ui.excerpt(shown_.note, Font::small, row.w), Font::small, colours.muted);
        return;
    }
    // A spare column, since the tokens are set one by one.
    const std::string shown = ui.excerpt(code, Font::code, row.w - ui.width(Font::code, "00"));
    for (const layout::CodeRow& one :
         layout::lay_out_code(shown, source_.script ? "scenario" : "cpp", 2 * shown.size() + 1)) {
        ui.code_row(row, one);
    }
}

void SourcePanel::follow(const playback::Cursor& cursor) {
    if (run_.lock() != cursor.shared_run() || position_ != cursor.position()) {
        run_ = cursor.shared_run();
        position_ = cursor.position();
        source_ = guide_.line_at(cursor.run(), position_);
    }
}

void SourcePanel::load(const playback::Run& run, std::size_t columns) {
    const std::string& file = source_.place.file;
    Substitute wanted;
    if (source_.script) {
        wanted.text = source_.script->text;
    } else if (file == run.listing().file) {
        wanted = {run.listing().text, std::string(words::your_file)};
    } else if (const embedded::CodeFile* code = embedded::find_code(file)) {
        wanted = substitute_for(file).value_or(Substitute{.text = std::string(code->text)});
    }
    const std::size_t first_line = source_.script ? source_.script->first_line : 1;
    if (file == file_ && columns == columns_ && first_line == first_line_ && wanted == shown_) {
        return;
    }
    shown_ = std::move(wanted);
    rows_ = layout::lay_out_code(shown_.text, source_.script ? "scenario" : "cpp", columns);
    for (layout::CodeRow& row : rows_) {
        row.line += first_line - 1;
    }
    file_ = file;
    columns_ = columns;
    first_line_ = first_line;
    line_.reset();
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
    const bool has_run = source_.role != playback::SourceLine::Role::start;
    const layout::Colour mark = has_run ? ui.colours().flushed : ui.colours().muted;
    const float visible = std::floor(area.h / widgets::code_row_height);
    const auto row_of = [&](std::size_t wanted) {
        return static_cast<float>(
            std::ranges::lower_bound(rows_, wanted, {}, &layout::CodeRow::line) - rows_.begin());
    };
    // The code holds still while the line stays well in view.
    if (line != line_ &&
        (!line_ || row_of(line) < top_row_ + 2 || row_of(line + 1) > top_row_ + visible - 2)) {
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
        draw_numbered_row(ui, area.cut_top(widgets::code_row_height), rows_[index],
                          rows_[index].line == line ? std::optional(mark) : std::nullopt);
    }
}

}  // namespace highwater::panels
