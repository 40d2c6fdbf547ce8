#include "visualizer/course/page_printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ostream>

#include "visualizer/course/strings.hpp"

namespace highwater::course {
namespace {

using text::Style;

std::size_t columns_of(std::string_view utf8) {
    return static_cast<std::size_t>(
        std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

/// A word may change its style halfway, as in "`flush`,".
struct Word {
    std::string styled;
    std::size_t columns = 0;
};

std::vector<Word> words_of(const Text& text, const text::Terminal& terminal) {
    std::vector<Word> words(1);
    for (const Span& span : text) {
        const std::string spelled = span.code ? "`" + span.text + "`" : span.text;
        for (std::optional<std::string_view> rest = spelled; rest;) {
            const std::string_view piece = span.code ? *rest : before(*rest, " ");
            const bool is_plain = piece.empty() || !(span.code || span.strong || span.emphasis);
            words.back().styled +=
                is_plain ? text::printable(piece)
                         : terminal.styled(span.code ? Style::cyan : Style::bold, piece);
            words.back().columns += columns_of(piece);
            rest = span.code ? std::nullopt : after(*rest, " ");
            if (rest) {
                words.emplace_back();
            }
        }
    }
    return words;
}

std::string headline(const CheckResult& result) {
    if (result.verdict == Verdict::cannot_check) {
        return "The exercise could not be checked.";
    }
    if (result.tests_total == 0) {
        return "No test could run.";
    }
    return fmt::format("{} of {} tests pass. The first that fails: {}.", result.tests_passed,
                       result.tests_total, result.test);
}

}  // namespace

void PagePrinter::wrap(const Text& text, std::string_view marker) {
    const std::size_t indent = columns_of(marker);
    std::size_t column = indent;
    out_ << marker;
    for (const Word& word : words_of(text, terminal_)) {
        if (column > indent && column + 1 + word.columns > width) {
            out_ << '\n' << std::string(indent, ' ');
            column = indent;
        } else if (column > indent) {
            out_ << ' ';
            ++column;
        }
        out_ << word.styled;
        column += word.columns;
    }
    out_ << '\n';
}

void PagePrinter::wrap(std::string_view text, std::string_view marker) {
    wrap(Text{{std::string(text)}}, marker);
}

void PagePrinter::line(std::string_view text) { out_ << text::printable(text) << '\n'; }

void PagePrinter::line(Style style, std::string_view text) {
    out_ << terminal_.styled(style, text) << '\n';
}

void PagePrinter::indented(std::string_view lines) {
    for (std::string_view text : split(lines, '\n')) {
        text = before(text, "\r");
        line(text.empty() ? "" : "    " + std::string(text));
    }
}

void PagePrinter::block(const Block& block) {
    switch (block.kind) {
        case Block::Kind::paragraph: wrap(block.text); break;
        case Block::Kind::heading: line(Style::bold, plain(block.text)); break;
        case Block::Kind::item: wrap(block.text, "  " + block.marker + " "); break;
        case Block::Kind::aside: wrap(block.text, "    "); break;
        case Block::Kind::code: indented(block.code); break;
        case Block::Kind::table: table(block); break;
        default: return;
    }
    line();
}

void PagePrinter::table(const Block& block) {
    std::vector<std::size_t> widths(block.rows.front().size());
    for (const auto& row : block.rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::max(widths[column], columns_of(plain(row.at(column))) + 2);
        }
    }
    // Only the last column wraps, so that is where a table's sentences belong.
    for (const auto& row : block.rows) {
        std::string start = "  ";
        for (std::size_t column = 0; column + 1 < widths.size(); ++column) {
            start += fmt::format("{:{}}", plain(row[column]), widths[column]);
        }
        wrap(plain(row.back()), text::printable(start));
        if (&row == &block.rows.front()) {
            const std::size_t total = std::accumulate(widths.begin(), widths.end(), std::size_t{0});
            line(Style::dim, "  " + std::string(std::min(total, width) - 2, '-'));
        }
    }
}

void PagePrinter::steps(const std::vector<std::string>& steps) {
    constexpr std::size_t most_shown = 12;
    const std::size_t first = steps.size() - std::min(steps.size(), most_shown);
    if (first > 0) {
        line(Style::dim, fmt::format("      ({} earlier steps)", first));
    }
    for (std::size_t index = first; index < steps.size(); ++index) {
        wrap(steps[index], fmt::format("{:4}  ", index + 1));
    }
}

void PagePrinter::result(const CheckResult& result) {
    if (result.verdict == Verdict::passed) {
        line(Style::green, result.message);
    } else {
        line(Style::red, headline(result));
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
        line(Style::yellow, note);
    }
}

}  // namespace highwater::course
