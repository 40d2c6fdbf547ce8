#pragma once

#include "highwater/trace/trace.hpp"
#include "visualizer/text/blocks.hpp"

namespace highwater::printing {

/// How two runs end, side by side.
[[nodiscard]] text::Block outcome_table(const trace::Trace& left, const trace::Trace& right);

}  // namespace highwater::printing
