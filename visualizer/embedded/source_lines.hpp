#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "highwater/trace/trace.hpp"

namespace highwater::embedded {

/// The line on which `function` is first defined in a source file; 0 if it is not there.
[[nodiscard]] std::size_t line_of_definition(std::string_view source, std::string_view function);

/// A line, from 1, joined with the few that continue it. Empty if there is no such line.
[[nodiscard]] std::string statement_at(std::string_view source, std::size_t line);

/// Whether a trace's line numbers are those of this program's source. One that lies outside its
/// function shows that another version recorded them all.
[[nodiscard]] bool has_these_lines(const trace::Tables& tables);

}  // namespace highwater::embedded
