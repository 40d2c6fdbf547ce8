#include "visualizer/layout/code.hpp"

#include <algorithm>
#include <cctype>

#include "visualizer/course/strings.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::layout {
namespace {

constexpr std::string_view keywords =
    " auto bool boolean break case catch char class const constexpr continue default delete do else"
    " enum explicit extends false final finally for if import include inline int long namespace new"
    " noexcept null nullptr override private protected public return static static_cast struct"
    " switch template this throw throws true try typename using virtual void while ";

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
    const bool is_program = language == "cpp" || language == "java";
    if (!is_program && language != "scenario") {
        return {Syntax::plain, std::string(rest)};
    }
    if (rest.starts_with(is_program ? "//" : "#")) {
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
    } else if (is_program && keywords.find(' ' + word + ' ') != std::string_view::npos) {
        syntax = Syntax::keyword;
    }
    return {syntax, std::move(word)};
}

/// Where to end a row that starts at `from`: after a space or a bracket if one is near, or else
/// between the parts of a long name.
std::size_t end_of_row(std::string_view line, std::size_t from, std::size_t room) {
    if (line.size() - from <= room) {
        return line.size();
    }
    std::size_t gap = line.substr(from, room).find_last_of(" (");
    while (gap != std::string_view::npos && line[from + gap + 1] == ')') {
        gap = line.substr(from, gap).find_last_of(" (");  // "()" stays whole.
    }
    const auto is_near = [room](std::size_t at) { return at < room && at >= room / 3; };
    if (!is_near(gap)) {
        gap = line.substr(from, room).find_last_of(":./");
    }
    std::size_t end = from + (is_near(gap) ? gap + 1 : room);
    while (end > from + 1 && (line[end] & 0xC0) == 0x80) {
        --end;  // Not in the middle of a character.
    }
    return end;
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
    const bool is_tight = columns < 80 && (language == "cpp" || language == "java");
    const std::size_t indent =
        is_tight ? std::min(depth / 2, columns / 5) : std::min(depth, columns / 3);
    std::size_t from = 0;
    do {
        const std::size_t margin = indent + (from > 0 ? 3 : 0);
        CodeRow& row =
            rows.emplace_back(CodeRow{number, from > 0, {{.text = std::string(margin, ' ')}}});
        for (const std::size_t end = end_of_row(line, from, columns - margin); from < end; ++from) {
            if (row.tokens.back().syntax != syntax_of_byte[from]) {
                row.tokens.push_back({syntax_of_byte[from]});
            }
            row.tokens.back().text += line[from];
        }
    } while (from < line.size());
}

}  // namespace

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
    std::size_t number = 0;
    for (const std::string_view line : course::split(clean, '\n')) {
        add_line(rows, ++number, line, language, std::max(columns, fewest_columns));
    }
    return rows;
}

}  // namespace highwater::layout
