#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "visualizer/support/sitting.hpp"

// What the tests of the lessons' pages share.
namespace highwater::test {

/// Calls `visit` for every page of every lesson, in order; the index counts from 0.
void for_each_page(const std::function<void(const course::Lesson&, std::size_t)>& visit);

[[nodiscard]] bool has_block(const course::Page& page, text::Block::Kind kind);

/// Opens the first page of a lesson that has its exercise.
void open_exercise(Sitting& sitting, std::string_view lesson);

/// Scrolls the page down until some text on the screen is `label`. Throws if none ever is.
void scroll_to(Sitting& sitting, std::string_view label);

[[nodiscard]] std::string clipboard();

}  // namespace highwater::test
