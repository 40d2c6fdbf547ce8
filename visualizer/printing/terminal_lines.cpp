#include "visualizer/printing/terminal_lines.hpp"

#include <algorithm>

#include "visualizer/text/columns.hpp"

namespace highwater::printing {
namespace {

/// A word may change its style halfway, as in "`flush`,".
struct Word {
    std::string styled;
    std::size_t columns = 0;
    std::size_t spaces_after = 0;
};

/// Thai, for one, offers no place to break that can be found without a dictionary.
std::vector<std::string_view> pieces_that_fit(std::string_view prose, std::size_t room) {
    std::vector<std::string_view> pieces;
    for (const std::string_view piece : text::unbreakable_pieces(prose)) {
        const std::string_view ink = piece.substr(0, piece.find(' '));
        const bool is_ascii =
            std::ranges::all_of(ink, [](char byte) { return (byte & 0x80) == 0; });
        if (is_ascii || ink.find('/') != std::string_view::npos ||
            text::display_width(ink) <= room) {
            pieces.push_back(piece);
        } else {
            std::ranges::copy(text::letters_of(piece), std::back_inserter(pieces));
        }
    }
    return pieces;
}

std::vector<Word> words_of(const text::Text& text, std::size_t room,
                           const text::Terminal& terminal) {
    std::vector<Word> words(1);
    for (const text::Span& span : text) {
        std::string spelled = text::printable(span.code ? "`" + span.text + "`" : span.text);
        std::ranges::replace_if(
            spelled, [](char byte) { return byte == '\t' || byte == '\n'; }, ' ');
        const bool is_styled = span.code || span.strong || span.emphasis;
        const text::Style style = span.code ? text::Style::cyan : text::Style::bold;
        for (const std::string_view piece :
             span.code ? std::vector<std::string_view>{spelled} : pieces_that_fit(spelled, room)) {
            const std::string_view ink = piece.substr(0, piece.find_last_not_of(' ') + 1);
            if (!ink.empty()) {
                if (piece.data() != spelled.data() || words.back().spaces_after > 0) {
                    words.emplace_back();
                }
                words.back().styled += is_styled ? terminal.styled(style, ink) : std::string(ink);
                words.back().columns += text::display_width(ink);
            }
            words.back().spaces_after += piece.size() - ink.size();
        }
    }
    return words;
}

}  // namespace

std::vector<std::string> break_into_lines(const text::Text& text, std::size_t room,
                                          const text::Terminal& terminal) {
    std::vector<std::string> lines(1);
    std::size_t used = 0;
    std::size_t gap = 0;
    for (const Word& word : words_of(text, room, terminal)) {
        if (used > 0 && used + gap + word.columns > room) {
            lines.emplace_back();
            used = 0;
            gap = 0;
        }
        lines.back().append(gap, ' ').append(word.styled);
        used += gap + word.columns;
        gap = word.spaces_after;
    }
    return lines;
}

}  // namespace highwater::printing
