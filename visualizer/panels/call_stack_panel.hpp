#pragma once

#include "visualizer/playback/cursor.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// The calls that led to the current event, the innermost last.
void draw_call_stack(widgets::Ui& ui, layout::Rect area, const playback::Cursor& cursor);

}  // namespace highwater::panels
