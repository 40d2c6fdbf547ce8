#pragma once

#include <array>
#include <span>
#include <vector>

#include "highwater/trace/event.hpp"
#include "visualizer/text/parts.hpp"

// How long each event of a lesson's page stays on the stage.
namespace highwater::playback {

/// No page plays for much longer.
inline constexpr double longest_page_seconds = 30;
/// An event that stays for less goes by in a blur, or at once.
inline constexpr double shortest_glance_seconds = 0.35;

/// What happens at one position of the timeline: each run's event, or null if it stands still.
using Beat = std::array<const trace::Event*, 2>;

/// The seconds for each beat. What matters or shows in `parts` lingers, and the rest takes no
/// time. What keeps recurring speeds up, and slows down again for its last few times.
[[nodiscard]] std::vector<double> pace(std::span<const Beat> beats, const text::Parts& parts);

}  // namespace highwater::playback
