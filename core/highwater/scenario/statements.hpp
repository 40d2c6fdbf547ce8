#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "highwater/text/fact.hpp"

namespace highwater::scenario {

/// Internal: one step or set-up line, without its comment.
struct Statement {
    std::size_t line = 0;
    std::size_t offset = 0;  ///< Of `typed` in the whole text.
    std::string_view typed;
    std::optional<text::Fact> fault;  ///< Why this part of the text cannot be read at all.
};

/// Internal: cuts a text into statements. One ends with its line, at a semicolon, at a comment, or
/// after an opening brace. A closing brace is one by itself.
class Statements {
public:
    /// The text must outlive the statements.
    explicit Statements(std::string_view text) : text_(text) {}

    [[nodiscard]] std::optional<Statement> next();

private:
    [[nodiscard]] bool start_line();
    [[nodiscard]] Statement take_statement();
    [[nodiscard]] bool take_comment();
    /// Takes these plain letters, if they come next on the line.
    [[nodiscard]] bool take(std::string_view mark);

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::size_t line_end_ = 0;
    std::size_t open_comment_line_ = 0;  // Zero outside of /* and */.
};

}  // namespace highwater::scenario
