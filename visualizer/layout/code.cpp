#include "visualizer/layout/code.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

#include "visualizer/base/strings.hpp"
#include "visualizer/layout/aligned_text.hpp"
#include "visualizer/text/columns.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::layout {
namespace {

constexpr std::string_view keywords =
    " auto bool boolean break case catch char class const constexpr continue default delete do else"
    " enum explicit extends false final finally for if import include inline int long namespace new"
    " noexcept null nullptr override private protected public return static static_cast struct"
    " switch template this throw throws true try typename using virtual void while ";

bool is_program(std::string_view language) { return language == "cpp" || language == "java"; }

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter < 0;
}

/// The length of the string that starts `rest`, with its quotes.
std::size_t string_length(std::string_view rest) {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != '"') {
        end += rest[end] == '\\' ? 2U : 1U;
    }
    return std::min(end + 1, rest.size());
}

Token next_token(std::string_view rest, std::string_view language) {
    if (!is_program(language) && language != "scenario") {
        return {Syntax::plain, std::string(rest)};
    }
    if (rest.starts_with(is_program(language) ? "//" : "#")) {
        return {Syntax::comment, std::string(rest)};
    }
    if (rest.starts_with('"')) {
        return {Syntax::literal, std::string(rest.substr(0, string_length(rest)))};
    }
    std::string word(rest.begin(), std::ranges::find_if_not(rest, is_word_letter));
    if (word.empty()) {
        return {Syntax::plain, {rest.front()}};
    }
    Syntax syntax = rest.substr(word.size()).starts_with('(') ? Syntax::call : Syntax::plain;
    if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) {
        syntax = Syntax::literal;
    } else if (is_program(language) && keywords.find(' ' + word + ' ') != std::string_view::npos) {
        syntax = Syntax::keyword;
    }
    return {syntax, std::move(word)};
}

/// How many bytes of `text` fit in `room` columns: whole letters, and at least one.
std::size_t bytes_that_fit(std::string_view text, std::size_t room) {
    // No letter that people write has this many bytes to a column.
    constexpr std::size_t most_bytes_a_column = 32;
    std::size_t bytes = 0;
    std::size_t used = 0;
    for (const std::string_view letter :
         text::letters_of(text.substr(0, room * most_bytes_a_column))) {
        used += text::display_width(letter);
        if (used > room && bytes > 0) {
            break;
        }
        bytes += letter.size();
    }
    return bytes;
}

/// The last place within `bytes` at which prose could break, or zero.
std::size_t last_break_in(std::string_view text, std::size_t bytes) {
    std::size_t end = 0;
    for (const std::string_view piece : text::unbreakable_pieces(text.substr(0, bytes + 8))) {
        if (end + piece.size() > bytes) {
            break;
        }
        end += piece.size();
    }
    return end;
}

/// How many bytes of `rest` go in a row: up to a break or a bracket if one is near, or else to a
/// gap between the parts of a long name.
std::size_t length_of_row(std::string_view rest, std::size_t columns) {
    const std::size_t room = bytes_that_fit(rest, columns);
    if (room == rest.size()) {
        return room;
    }
    std::size_t bracket = rest.substr(0, room).rfind('(');
    while (bracket != rest.npos && rest[bracket + 1] == ')') {
        bracket = rest.substr(0, bracket).rfind('(');  // "()" stays whole.
    }
    for (const std::size_t end : {std::max(last_break_in(rest, room), bracket + 1),
                                  rest.substr(0, room).find_last_of(":./") + 1}) {
        if (end > room / 3) {
            return end;
        }
    }
    return room;
}

void add_line(std::vector<CodeRow>& rows, std::size_t number, std::string_view whole,
              std::string_view language, std::size_t columns) {
    const std::size_t depth = std::min(whole.find_first_not_of(' '), whole.size());
    const std::string_view line = whole.substr(depth);
    std::vector<Syntax> syntax_of_byte;
    while (syntax_of_byte.size() < line.size()) {
        const Token token = next_token(line.substr(syntax_of_byte.size()), language);
        syntax_of_byte.insert(syntax_of_byte.end(), token.text.size(), token.syntax);
    }

    // In a narrow pane, half the indentation shows the structure just as well.
    const bool is_tight = columns < 80 && is_program(language);
    const std::size_t indent =
        is_tight ? std::min(depth / 2, columns / 5) : std::min(depth, columns / 3);
    std::size_t from = 0;
    do {
        const std::size_t margin = indent + (from > 0 ? 3 : 0);
        CodeRow& row =
            rows.emplace_back(CodeRow{number, from > 0, {{.text = std::string(margin, ' ')}}});
        for (const std::size_t end = from + length_of_row(line.substr(from), columns - margin);
             from < end; ++from) {
            if (row.tokens.back().syntax != syntax_of_byte[from]) {
                row.tokens.push_back({syntax_of_byte[from]});
            }
            row.tokens.back().text += line[from];
        }
    } while (from < line.size());
}

}  // namespace

std::size_t CodeRow::columns() const {
    std::size_t sum = 0;
    for (const Token& token : tokens) {
        sum += text::display_width(token.text);
    }
    return sum;
}

std::vector<CodeRow> lay_out_code(std::string_view code, std::string_view language,
                                  std::size_t columns) {
    constexpr std::size_t fewest_columns = 12;
    std::string clean;
    for (const char letter : code.substr(code.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {
        if (letter == '\t') {
            clean += "    ";
        } else if (letter != '\r') {
            clean += letter;
        }
    }
    clean = text::printable(clean);

    std::vector<CodeRow> rows;
    columns = std::max(columns, fewest_columns);
    const std::vector<std::string_view> lines = split(clean, '\n');
    for (std::size_t done = 0; done < lines.size();) {
        AlignedRows aligned = is_program(language)
                                  ? AlignedRows{}
                                  : wrap_aligned(std::span(lines).subspan(done), columns);
        if (aligned.rows.empty()) {
            add_line(rows, done + 1, lines[done], language, columns);
            ++done;
            continue;
        }
        for (CodeRow& row : aligned.rows) {
            row.line += done;
            rows.push_back(std::move(row));
        }
        done += aligned.lines;
    }
    return rows;
}

}  // namespace highwater::layout
