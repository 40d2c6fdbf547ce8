#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "visualizer/text/blocks.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::printing {

/// At least one line, each printable and styled for `terminal`. None is wider than `room` columns,
/// unless it holds one piece of code, one path or one ASCII word, which someone may want to copy.
[[nodiscard]] std::vector<std::string> break_into_lines(const text::Text& text, std::size_t room,
                                                        const text::Terminal& terminal);

}  // namespace highwater::printing
