#pragma once

#include "visualizer/playback/difference.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// It holds two lines, and keeps that height so that the stages stand still.
inline constexpr float difference_strip_height = 44;

/// Says what differs, in as much detail as fits. Its hint says more.
void draw_difference(widgets::Ui& ui, layout::Rect area, const playback::Difference& difference,
                     const playback::Player& player, const playback::RunNames& names);

}  // namespace highwater::panels
