#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "highwater/trace/trace.hpp"
#include "visualizer/course/chapter.hpp"

// The recording and the picture of lessons/your-stack.md, a page that belongs to no lesson.
namespace highwater::course::stack_page {

inline constexpr std::string_view name = "your-stack";
inline constexpr std::string_view picture = "http2.png";

[[nodiscard]] std::filesystem::path folder();

/// What the picture shows.
[[nodiscard]] Stage stage();

[[nodiscard]] trace::Trace recording();

/// As `picture_comment`, and with what the handlers hold and the program notes.
[[nodiscard]] std::string comment();

}  // namespace highwater::course::stack_page
