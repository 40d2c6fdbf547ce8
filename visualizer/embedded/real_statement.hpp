#pragma once

#include <optional>
#include <string_view>

#include "highwater/trace/trace.hpp"
#include "visualizer/embedded/code_index.hpp"

namespace highwater::embedded {

/// Whether a function is there only for the trace, as `trace_new_write` and `run_traced` are.
[[nodiscard]] bool serves_the_trace(std::string_view function);

/// The statement that an event reports, given the line of `file` that emitted it:
///
///  1. that line itself, if it does real work, as an assignment to a Traced field does;
///  2. for a function that only serves the trace, the same from the line that calls it, or for a
///     few kinds the statement that they name;
///  3. the statement before the trace call in its block, or else the one after it, or else the
///     block's condition. A few kinds name their statement instead.
///
/// Nothing if only the simulator calls such a function, or if several lines do and `frame`, the
/// event's innermost, does not tell which.
[[nodiscard]] std::optional<CodePlace> real_statement(const CodeFile& file, std::size_t line,
                                                      trace::EventKind kind,
                                                      std::string_view frame);

/// That line if it does real work, and otherwise the next in its function that does.
[[nodiscard]] std::optional<CodePlace> next_real_statement(const CodeFile& file, std::size_t line);

}  // namespace highwater::embedded
