#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "visualizer/course/chapter.hpp"

// Flattens md4c's callbacks into a list. What the list means is chapter.cpp's business.
namespace highwater::course::markdown {

/// An HTML comment within a line of prose. "@ PART" also marks the words before it.
struct Comment {
    std::string last_word;  ///< The word that it follows.
    std::string text;
};

struct Node {
    Block block;
    unsigned heading_level = 0;
    std::string html;  ///< If not empty, the node is a block of raw HTML and nothing else.
    std::vector<Comment> comments;
};

[[nodiscard]] std::vector<Node> parse(std::string_view text);

/// `text` with each entity, such as `&lt;` or `&#8594;`, replaced by its character.
[[nodiscard]] std::string without_entities(std::string_view text);

}  // namespace highwater::course::markdown
