#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "visualizer/course/checker.hpp"
#include "visualizer/text/blocks.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::printing {

/// Sets the course's prose for a terminal. Nothing that it is given can steer the terminal.
class PagePrinter {
public:
    PagePrinter(std::ostream& out, text::Terminal terminal) : out_(out), terminal_(terminal) {}

    /// Wraps `text` after `marker`, and indents its further lines to match. Code, which in plain
    /// text is what stands between backticks, and paths are never broken.
    void wrap(const text::Text& text, std::string_view marker = "");
    void wrap(std::string_view text, std::string_view marker = "");
    void wrap(text::Style style, std::string_view text, std::string_view marker = "");

    /// For "pending 0  sent 100": breaks only where there are two spaces or more.
    void fields(text::Style style, std::string_view text, std::string_view marker = "");

    /// Wraps in a terminal. In a file or a pipe it stays one line, which `grep` can find.
    void record(std::string_view text, std::string_view marker = "",
                std::optional<text::Style> style = std::nullopt);

    /// One line as it is, so that a path or a command can be copied.
    void line(std::string_view text = "");
    void line(text::Style style, std::string_view text);

    void indented(std::string_view lines);

    /// A block and a blank line; a fold comes open. Pictures, predictions and exercises are left
    /// to the caller.
    void block(const text::Block& block);

    /// REQUIRES: the block is a table.
    void table(const text::Block& block);

    /// Stands for the steps with these numbers, which only repeat earlier ones.
    void folded_steps(std::size_t first, std::size_t last, std::string_view marker);

    /// Everything but what to do next.
    void result(const course::CheckResult& result);

private:
    [[nodiscard]] std::size_t room_beside(std::string_view marker) const;
    void set(const std::vector<std::string>& lines, std::string_view marker,
             std::optional<text::Style> style);
    void fold(std::string_view heading, const std::vector<text::Block>& blocks);
    void steps(const std::vector<std::string>& steps);

    std::ostream& out_;
    text::Terminal terminal_;
    std::string_view margin_;  ///< Goes before every line.
};

}  // namespace highwater::printing
