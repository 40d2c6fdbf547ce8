#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/text/blocks.hpp"

// A lesson's README.md as plain data. docs/writing-a-lesson.md describes the Markdown.
namespace highwater::course {

using text::Block;
using text::Span;
using text::Text;

/// The stretch of a run that a page talks about. `from` and `to` are moments (moment.hpp).
struct Stage {
    std::string run;
    std::string from;
    std::string to;
    std::string beside;  ///< A second run that plays along, for comparison; mostly empty.
    text::Parts parts;   ///< With none, the run decides.

    bool operator==(const Stage&) const = default;
};

/// A value that the chapter takes from a run, for the tests to compare with the run.
struct Figure {
    std::string quoted;  ///< As the reader sees it: "1,096".
    std::string quantity;
    std::string run;
    std::string moment;
};

struct Choice {
    std::string id;
    std::string label;
    Text explanation;  ///< The right choice's starts with "Right."
};

/// Until the reader has answered, the stage waits at `from` and the blocks below stay hidden.
struct Prediction {
    std::string id;
    Text question;
    std::vector<Choice> choices;
    std::size_t right = 0;
    Figure answer;  ///< Quotes the right choice's label.
};

struct Page {
    std::string id;  ///< Progress is saved under the ids, so all else may be reworded.
    std::string title;
    Stage stage;
    std::string point;  ///< What the stage shows where the page ends, in a sentence; may be empty.
    text::Parts marked_parts{};  ///< Those that light up with a word.
    std::vector<Block> blocks;
    std::optional<Prediction> prediction;
    std::vector<Figure> figures;
    std::string race;  ///< One of the explorer's programs; mostly empty.
    /// The page gives the exercise away: fold it until LessonProgress::may_see_solution().
    bool shows_solution = false;
};

struct Chapter {
    std::string title;
    std::string summary;      ///< The sentence under the title.
    std::vector<Page> pages;  ///< Never empty.
};

/// The id of what has been given none: "Up to the mark" gives "up-to-the-mark". Never change it:
/// it also turns the titles and labels in version 1 of progress.json into today's ids.
[[nodiscard]] std::string id_from(std::string_view wording);

/// Throws UserError, which cites `file_name`.
[[nodiscard]] Chapter parse_chapter(std::string_view markdown, const std::string& file_name);

struct Hint {
    std::vector<Block> blocks;
};

/// Each second-level heading starts a hint. Throws UserError, which cites `file_name`.
[[nodiscard]] std::vector<Hint> parse_hints(std::string_view markdown,
                                            const std::string& file_name);

}  // namespace highwater::course
