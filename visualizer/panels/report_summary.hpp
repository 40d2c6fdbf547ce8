#pragma once

#include "visualizer/diagnosis/report.hpp"
#include "visualizer/widgets/flow.hpp"
#include "visualizer/widgets/ui.hpp"

// What a diagnosis says of the run as a whole.
namespace highwater::panels {

/// The headline, over a bar of where all the bytes are.
void draw_headline(widgets::Ui& ui, widgets::Flow& flow, const diagnosis::Report& report);

/// The loops, and then the rules that could not be tried.
void draw_loops_and_limits(widgets::Ui& ui, widgets::Flow& flow, const diagnosis::Report& report);

}  // namespace highwater::panels
