#pragma once

#include <functional>
#include <optional>
#include <string>

#include "visualizer/panels/timeline_panel.hpp"

namespace highwater::panels {

/// While events come too fast to read, a headline stands in for their sentences.
struct Broadcast {
    std::string headline;
    std::function<void()> on_pause;  ///< Empty while nothing is coming.
};

/// The sentence about the current event, the buttons that move through time, and the timeline.
class TransportPanel {
public:
    void draw(widgets::Ui& ui, layout::Rect area, playback::Player& player,
              const std::optional<Broadcast>& broadcast);
    [[nodiscard]] TimelinePanel& timeline() { return timeline_; }

private:
    TimelinePanel timeline_;
};

/// The sentence alone: one for each of the player's runs, side by side.
void draw_narration(widgets::Ui& ui, layout::Rect area, const playback::Player& player);

}  // namespace highwater::panels
