#pragma once

#include <iosfwd>

#include "visualizer/diagnosis/report.hpp"

namespace highwater::printing {

/// As docs/diagnosis.md describes it, with one channel or finding on each line.
void write_diagnosis_json(std::ostream& out, const diagnosis::Report& report);

}  // namespace highwater::printing
