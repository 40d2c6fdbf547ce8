#include "visualizer/layout/aligned_text.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "visualizer/base/strings.hpp"
#include "visualizer/layout/lines.hpp"
#include "visualizer/text/columns.hpp"

namespace highwater::layout {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t to_the_end = std::string_view::npos;
constexpr std::size_t gap_between_cells = 2;

/// The letters that start in the columns from `first` up to `end`.
std::string columns_of(std::string_view line, std::size_t first, std::size_t end) {
    std::string part;
    std::size_t column = 0;
    for (const std::string_view letter : text::letters_of(line)) {
        part += column >= first && column < end ? letter : "";
        column += text::display_width(letter);
    }
    return part;
}

std::size_t widest_of(Lines lines) {
    std::size_t widest = 0;
    for (const std::string_view line : lines) {
        widest = std::max(widest, text::display_width(without_trailing_spaces(line)));
    }
    return widest;
}

/// The first line, and those after it that belong with it.
template <typename Predicate>
Lines first_with_followers(Lines lines, Predicate belongs) {
    return {lines.begin(), std::ranges::find_if_not(lines.subspan(1), belongs)};
}

/// The width of the "  12 | " before a line that a compiler quotes, or zero.
std::size_t gutter_of(std::string_view line) {
    const std::size_t bar = line.find_first_not_of(" 0123456789+");
    return bar != line.npos && bar > 0 && line[bar] == '|' ? bar + 2 : 0;
}

/// A quoted line and the marks under it are cut at the same places.
std::vector<CodeRow> wrap_quotation(Lines quoted, std::size_t gutter, std::size_t columns) {
    std::size_t first = to_the_end;
    for (const std::string_view line : quoted) {
        first = std::min(first, line.find_first_not_of(' ', gutter));
    }
    // One column is spare, for a wide letter that starts in the last.
    const std::size_t room = std::max(columns, gutter + 5) - gutter - 1;
    std::vector<CodeRow> rows;
    for (std::size_t from = std::min(first, widest_of(quoted) - 1); from < widest_of(quoted);
         from += room) {
        for (std::size_t index = 0; index < quoted.size(); ++index) {
            const std::string part = columns_of(quoted[index], from, from + room);
            if (!trimmed(part).empty()) {
                rows.push_back({index + 1,
                                from > first,
                                {{.text = columns_of(quoted[index], 0, gutter) + part}}});
            }
        }
    }
    return rows;
}

/// Zero, and each column at which a word follows a gap.
std::vector<std::size_t> cell_starts_in(std::string_view line) {
    std::vector<std::size_t> starts{0};
    for (std::size_t at = line.find_first_not_of(' ', line.find("  ")); at != line.npos;
         at = line.find_first_not_of(' ', line.find("  ", at))) {
        starts.push_back(text::display_width(line.substr(0, at)));
    }
    return starts;
}

bool keeps_to(const std::vector<std::size_t>& starts, std::string_view line) {
    return !line.empty() && std::all_of(starts.begin() + 1, starts.end(), [line](auto start) {
        return trimmed(columns_of(line, start - 1, start)).empty();
    });
}

using Cells = std::vector<std::string>;

Cells cells_of(std::string_view line, const std::vector<std::size_t>& starts) {
    Cells cells;
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const std::size_t end = index + 1 < starts.size() ? starts[index + 1] : to_the_end;
        cells.emplace_back(without_trailing_spaces(columns_of(line, starts[index], end)));
    }
    return cells;
}

/// The widest column gives way, until all fit.
std::vector<std::size_t> widths_for(const std::vector<Cells>& table, std::size_t columns) {
    std::vector<std::size_t> widths(table.front().size());
    for (const Cells& cells : table) {
        std::ranges::transform(cells, widths, widths.begin(), [](const auto& cell, auto width) {
            return std::max(width, text::display_width(cell));
        });
    }
    std::size_t total =
        std::reduce(widths.begin(), widths.end(), gap_between_cells * (widths.size() - 1));
    for (; total > columns && std::ranges::max(widths) > 2; --total) {
        --*std::ranges::max_element(widths);
    }
    return total > columns ? std::vector<std::size_t>{} : widths;
}

void add_cells(std::vector<CodeRow>& rows, std::size_t number, const Cells& cells,
               const std::vector<std::size_t>& widths) {
    std::vector<std::vector<std::string_view>> wrapped;
    std::size_t height = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        wrapped.push_back(
            break_lines(cells[index], static_cast<float>(widths[index]),
                        [](auto part) { return static_cast<float>(text::display_width(part)); }));
        height = std::max(height, wrapped.back().size());
    }
    for (std::size_t depth = 0; depth < height; ++depth) {
        CodeRow& row = rows.emplace_back(CodeRow{number, depth > 0});
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const std::string_view part =
                depth < wrapped[index].size() ? wrapped[index][depth] : "";
            const std::size_t width =
                index + 1 < cells.size() ? widths[index] + gap_between_cells : 0;
            row.tokens.push_back({.text = text::padded(without_trailing_spaces(part), width)});
        }
    }
}

std::vector<CodeRow> wrap_table(Lines lines, const std::vector<std::size_t>& starts,
                                std::size_t columns) {
    std::vector<Cells> table;
    for (const std::string_view line : lines) {
        table.push_back(cells_of(line, starts));
    }
    const std::vector<std::size_t> widths = widths_for(table, columns);
    std::vector<CodeRow> rows;
    for (std::size_t index = 0; index < table.size() && !widths.empty(); ++index) {
        add_cells(rows, index + 1, table[index], widths);
    }
    return rows;
}

}  // namespace

AlignedRows wrap_aligned(Lines lines, std::size_t columns) {
    if (const std::size_t gutter = gutter_of(lines.front()); gutter > 0) {
        const Lines quoted = first_with_followers(lines, [gutter](std::string_view line) {
            return gutter_of(line) == gutter && line.find_first_not_of(' ') + 2 == gutter;
        });
        return widest_of(quoted) > columns
                   ? AlignedRows{quoted.size(), wrap_quotation(quoted, gutter, columns)}
                   : AlignedRows{};
    }
    const std::vector<std::size_t> starts = cell_starts_in(lines.front());
    const bool has_cells = trimmed(lines.front()).find("  ") != std::string_view::npos;
    if (!has_cells) {
        return {};
    }
    const Lines table =
        first_with_followers(lines, [&](std::string_view line) { return keeps_to(starts, line); });
    return table.size() > 1 && widest_of(table) > columns
               ? AlignedRows{table.size(), wrap_table(table, starts, columns)}
               : AlignedRows{};
}

}  // namespace highwater::layout
