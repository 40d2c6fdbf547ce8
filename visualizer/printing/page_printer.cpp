#include "visualizer/printing/page_printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "visualizer/base/strings.hpp"
#include "visualizer/printing/terminal_lines.hpp"
#include "visualizer/text/check_words.hpp"
#include "visualizer/text/columns.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/repetition.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::printing {
namespace {

using text::Style;

/// Longer lines are hard to read, however wide the terminal.
constexpr std::size_t longest_line = 100;
constexpr std::string_view table_gap = "  ";

/// What stands between two backticks is code.
text::Text with_code(std::string_view text) {
    text::Text spans;
    while (const auto rest = after(after(text, "`").value_or(""), "`")) {
        spans.push_back({std::string(before(text, "`"))});
        spans.push_back({.text = std::string(before(*after(text, "`"), "`")), .code = true});
        text = *rest;
    }
    spans.push_back({std::string(text)});
    return spans;
}

/// Narrows the columns that have most to spare, until the table fits or no word would.
std::vector<std::size_t> column_widths(const text::Block& table, std::size_t room) {
    std::vector<std::size_t> widths(table.rows.front().size());
    std::vector<std::size_t> least(widths.size(), 1);
    for (const auto& row : table.rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string cell = text::printable(text::plain(row.at(column)));
            widths[column] = std::max(widths[column], text::display_width(cell));
            for (const std::string_view piece : text::unbreakable_pieces(cell)) {
                least[column] = std::max(least[column], text::display_width(trimmed(piece)));
            }
        }
    }
    std::vector<std::size_t> spare(widths.size());
    std::size_t total = 0;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        spare[column] = widths[column] - std::min(widths[column], least[column]);
        total += table_gap.size() + widths[column];
    }
    for (; total > room && std::ranges::max(spare) > 0; --total) {
        const auto most = std::ranges::max_element(spare);
        --*most;
        --widths[static_cast<std::size_t>(most - spare.begin())];
    }
    return widths;
}

std::string headline(const course::CheckResult& result) {
    if (result.verdict == course::Verdict::cannot_check) {
        return words::could_not_check;
    }
    if (result.tests_total == 0) {
        return words::no_test_ran;
    }
    return words::first_failure(result.tests_passed, result.tests_total, result.test);
}

}  // namespace

std::size_t PagePrinter::room_beside(std::string_view marker) const {
    const std::size_t width = std::min(terminal_.width(), longest_line);
    return width - std::min(width, margin_.size() + text::display_width(marker));
}

void PagePrinter::set(const std::vector<std::string>& lines, std::string_view marker,
                      std::optional<Style> style) {
    std::string start = text::printable(marker);
    for (const std::string& each : lines) {
        out_ << margin_ << (style ? terminal_.styled(*style, start + each) : start + each) << '\n';
        start.assign(text::display_width(start), ' ');
    }
}

void PagePrinter::wrap(const text::Text& text, std::string_view marker) {
    set(break_into_lines(text, room_beside(marker), terminal_), marker, std::nullopt);
}

void PagePrinter::wrap(std::string_view text, std::string_view marker) {
    wrap(with_code(text), marker);
}

void PagePrinter::wrap(Style style, std::string_view text, std::string_view marker) {
    set(break_into_lines(with_code(text), room_beside(marker), text::Terminal(false)), marker,
        style);
}

void PagePrinter::fields(Style style, std::string_view text, std::string_view marker) {
    std::vector<std::string> lines(1);
    while (!text.empty()) {
        const std::string_view field = text.substr(0, text.find_first_not_of(' ', text.find("  ")));
        const std::size_t needed =
            text::display_width(lines.back()) + text::display_width(trimmed(field));
        if (!lines.back().empty() && needed > room_beside(marker)) {
            lines.back() = std::string(trimmed(lines.back()));
            lines.emplace_back();
        }
        lines.back() += field;
        text.remove_prefix(field.size());
    }
    set(lines, marker, style);
}

void PagePrinter::record(std::string_view text, std::string_view marker,
                         std::optional<Style> style) {
    if (!terminal_.has_width()) {
        const std::string whole = std::string(marker).append(text);
        style ? line(*style, whole) : line(whole);
    } else if (style) {
        wrap(*style, text, marker);
    } else {
        wrap(text, marker);
    }
}

void PagePrinter::line(std::string_view text) {
    out_ << (text.empty() ? "" : margin_) << text::printable(text) << '\n';
}

void PagePrinter::line(Style style, std::string_view text) {
    out_ << margin_ << terminal_.styled(style, text) << '\n';
}

void PagePrinter::indented(std::string_view lines) {
    for (std::string_view text : split(lines, '\n')) {
        text = before(text, "\r");
        line(text.empty() ? "" : "    " + std::string(text));
    }
}

void PagePrinter::block(const text::Block& block) {
    switch (block.kind) {
        case text::Block::Kind::paragraph: wrap(block.text); break;
        case text::Block::Kind::heading: wrap(Style::bold, text::plain(block.text)); break;
        case text::Block::Kind::item: wrap(block.text, "  " + block.marker + " "); break;
        case text::Block::Kind::aside: wrap(block.text, "    "); break;
        case text::Block::Kind::code: indented(block.code); break;
        case text::Block::Kind::table: table(block); break;
        case text::Block::Kind::folded_answer:
            fold(words::answer_heading(text::plain(block.text)), block.folded);
            return;
        case text::Block::Kind::folded_aside:
            fold(words::aside_heading(text::plain(block.text)), block.folded);
            return;
        case text::Block::Kind::picture:
        case text::Block::Kind::prediction:
        case text::Block::Kind::exercise:
        case text::Block::Kind::race: return;
    }
    line();
}

void PagePrinter::fold(std::string_view heading, const std::vector<text::Block>& blocks) {
    wrap(Style::cyan, heading);
    PagePrinter inside = *this;
    inside.margin_ = "  ";
    for (const text::Block& each : blocks) {
        inside.block(each);
    }
}

void PagePrinter::table(const text::Block& block) {
    const std::vector<std::size_t> widths = column_widths(block, room_beside(""));
    for (const auto& row : block.rows) {
        std::vector<std::string> lines;
        std::size_t start = 0;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            start += table_gap.size();
            const std::vector<std::string> cell = break_into_lines(
                {{text::plain(row[column])}}, widths[column], text::Terminal(false));
            lines.resize(std::max(lines.size(), cell.size()));
            for (std::size_t index = 0; index < cell.size(); ++index) {
                lines[index] = text::padded(lines[index], start) + cell[index];
            }
            start += widths[column];
        }
        for (const std::string& each : lines) {
            line(each);
        }
        if (&row == &block.rows.front()) {
            line(Style::dim, std::string(table_gap) + std::string(start - table_gap.size(), '-'));
        }
    }
}

void PagePrinter::steps(const std::vector<std::string>& steps) {
    constexpr std::size_t room = 24;
    text::fold_repetition(
        steps, room,
        [&](std::size_t index) { wrap(steps[index], fmt::format("{:4}  ", index + 1)); },
        [&](std::size_t first, std::size_t count) {
            folded_steps(first + 1, first + count, "      ");
        });
}

void PagePrinter::folded_steps(std::size_t first, std::size_t last, std::string_view marker) {
    wrap(Style::dim, words::like_steps(first, last), marker);
}

void PagePrinter::result(const course::CheckResult& result) {
    if (result.verdict == course::Verdict::passed) {
        wrap(Style::green, result.message);
    } else {
        wrap(Style::red, headline(result));
        line();
        if (!result.steps.empty()) {
            steps(result.steps);
            line();
        }
        for (const std::string_view paragraph : split(result.message, '\n')) {
            paragraph.starts_with(' ') ? indented(paragraph) : wrap(paragraph, "  ");
        }
    }
    if (!result.details.empty()) {
        line();
        indented(result.details.substr(result.details.find_first_not_of('\n')));
    }
    for (const std::string& note : result.notes) {
        line();
        // A path may have spaces in it.
        after(note, "/") ? line(Style::yellow, note) : wrap(Style::yellow, note);
    }
}

}  // namespace highwater::printing
