#pragma once

#include "visualizer/panels/timeline_panel.hpp"

namespace highwater::panels {

/// The sentence about the current event, the buttons that move through time, and the timeline.
class TransportPanel {
public:
    /// A `headline` that is not empty takes the sentence's place.
    void draw(widgets::Ui& ui, layout::Rect area, playback::Player& player,
              const std::string& headline);

private:
    TimelinePanel timeline_;
};

/// The sentence alone: one for each of the player's runs, side by side.
void draw_narration(const widgets::Ui& ui, layout::Rect area, const playback::Player& player);

}  // namespace highwater::panels
