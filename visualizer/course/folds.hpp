#pragma once

#include <string>
#include <vector>

#include "visualizer/course/markdown.hpp"

namespace highwater::course::markdown {

/// Makes one node of each `<details class="answer">` or `<details class="aside">` and all that it
/// holds. Any other HTML comes back a line to a node. Throws UserError, which cites `file_name`.
[[nodiscard]] std::vector<Node> with_folds(std::vector<Node> nodes, const std::string& file_name);

}  // namespace highwater::course::markdown
