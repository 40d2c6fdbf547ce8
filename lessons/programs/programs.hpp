#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "highwater/trace/trace.hpp"

// Runs that need more than a scenario can say are C++ programs, kept in their lessons' folders.
namespace highwater::lessons {

[[nodiscard]] std::vector<std::string_view> program_names();

/// Plays a program on a fresh simulation. Nothing if no program has that name.
[[nodiscard]] std::optional<trace::Trace> record_program(std::string_view name);

}  // namespace highwater::lessons
