#pragma once

#include <cstdint>

#include "visualizer/layout/axis.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Takes its room from the right of the timeline's area, for the time at the playhead and the
/// switch between events and time. Returns the measure that the reader wants from now on.
[[nodiscard]] layout::AxisUnit draw_clock(widgets::Ui& ui, layout::Rect& area,
                                          const playback::Player& player, layout::AxisUnit measure,
                                          std::int64_t precision_ns);

/// "real time", "virtual time"
[[nodiscard]] std::string_view kind_of_time(const playback::Run& run);

}  // namespace highwater::panels
