#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/text/parts.hpp"

// Styled text, as a chapter holds it and as the window and the terminal set it.
namespace highwater::text {

/// A run of words in one style. It holds no line break, and keeps the spaces at its ends.
struct Span {
    std::string text;
    bool strong = false;
    bool emphasis = false;
    bool code = false;
    std::string link;          ///< Where it leads, as written; mostly empty.
    std::optional<Part> part;  ///< The part of the stage that lights up with it.

    bool operator==(const Span&) const = default;
};

using Text = std::vector<Span>;

[[nodiscard]] std::string plain(const Text& text);

struct Block {
    enum class Kind : std::uint8_t {
        paragraph,
        heading,        ///< A heading within a page.
        item,           ///< One item of a list, after its `marker`.
        aside,          ///< A paragraph of a block quote.
        code,           ///< `code`, in `language`, quoted from `file`.
        table,          ///< `rows`, of which the first is the heading.
        picture,        ///< `file`, described by `text`. It stands in for the stage on a Git host.
        prediction,     ///< The place of the page's prediction.
        exercise,       ///< The place of the exercise's controls.
        race,           ///< The place where the reader is invited to schedule the page's race.
        folded_answer,  ///< The answer to the question before it: `folded`, under the row `text`.
        folded_aside,   ///< The same, for detail that most readers can skip.
    };

    Kind kind = Kind::paragraph;
    Text text;
    std::string marker;  ///< "•" or "2."
    std::string code;    ///< Lines, each with its newline.
    std::string language;
    std::string file;
    std::vector<std::vector<Text>> rows;
    std::vector<Block> folded;  ///< None of these is a fold itself.

    [[nodiscard]] bool is_fold() const {
        return kind == Kind::folded_answer || kind == Kind::folded_aside;
    }
};

}  // namespace highwater::text
