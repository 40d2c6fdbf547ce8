#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "visualizer/course/progress.hpp"

// The format of a workspace's progress.json.
namespace highwater::course::progress_file {

inline constexpr int version = 2;

enum class Unusable : std::uint8_t { damaged, newer_version };

/// Reads every version so far.
[[nodiscard]] std::variant<Progress, Unusable> parse(std::string_view text);

[[nodiscard]] std::string print(const Progress& progress);

}  // namespace highwater::course::progress_file
