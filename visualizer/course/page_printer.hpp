#pragma once

#include <cstddef>
#include <iosfwd>
#include <string_view>

#include "visualizer/course/chapter.hpp"
#include "visualizer/course/check.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::course {

/// Sets the course's prose for a terminal. Nothing that it is given can steer the terminal.
class PagePrinter {
public:
    static constexpr std::size_t width = 80;

    PagePrinter(std::ostream& out, text::Terminal terminal) : out_(out), terminal_(terminal) {}

    /// Wraps `text` after `marker`, and indents its further lines to match.
    void wrap(const Text& text, std::string_view marker = "");
    void wrap(std::string_view text, std::string_view marker = "");

    /// One line as it is, so that a path or a command can be copied.
    void line(std::string_view text = "");
    void line(text::Style style, std::string_view text);

    void indented(std::string_view lines);

    /// A block and a blank line. Pictures, predictions and exercises are left to the caller.
    void block(const Block& block);

    /// Everything but what to do next.
    void result(const CheckResult& result);

private:
    void table(const Block& block);
    void steps(const std::vector<std::string>& steps);

    std::ostream& out_;
    text::Terminal terminal_;
};

}  // namespace highwater::course
