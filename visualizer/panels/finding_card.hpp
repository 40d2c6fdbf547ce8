#pragma once

#include <cstdint>

#include "visualizer/playback/ranking.hpp"
#include "visualizer/widgets/flow.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Where the reader asks to go from a card.
enum class Excursion : std::uint8_t { none, to_stage, to_lesson, to_sandbox };

/// A row's finding, with its cause, evidence and repair, or else that it has none; and its channel.
[[nodiscard]] Excursion draw_finding_card(widgets::Ui& ui, widgets::Flow& flow,
                                          const diagnosis::Report& report, playback::RankedRow row);

}  // namespace highwater::panels
