#pragma once

#include <vector>

#include "visualizer/playback/run.hpp"

namespace highwater::playback {

/// By event: whether it tells a reader something that the earlier ones have not. In a short run,
/// all do. So do the moments of the findings, and whatever was lost or found.
[[nodiscard]] std::vector<bool> novel_events(const Run& run);

}  // namespace highwater::playback
