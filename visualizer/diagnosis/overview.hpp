#pragma once

#include "visualizer/diagnosis/report.hpp"
#include "visualizer/diagnosis/summary.hpp"
#include "visualizer/text/names.hpp"

namespace highwater::diagnosis {

/// A report of where the bytes and the tasks are, with no findings yet.
[[nodiscard]] Report overview_of(const Summary& run, const text::Names& names);

}  // namespace highwater::diagnosis
