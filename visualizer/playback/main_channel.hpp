#pragma once

#include "visualizer/playback/cursor.hpp"

namespace highwater::playback {

/// The channel to look at first: the one that holds most, and of equals the first that is no
/// listener. Zero if the run has none.
[[nodiscard]] trace::Id main_channel(const Cursor& cursor);

}  // namespace highwater::playback
