#pragma once

#include <cstddef>
#include <string>

#include "visualizer/playback/player.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// The first run's events as a list that filters and jumps. While a message is followed and no
/// filter is typed, it lists that message's events. A checkpoint is one row.
class EventsPanel {
public:
    void draw(widgets::Ui& ui, layout::Rect area, playback::Player& player);

private:
    [[nodiscard]] bool leaves_events_out() const;
    void filter_some_more(widgets::Ui& ui);
    void draw_row(widgets::Ui& ui, layout::Rect rect, playback::Player& player,
                  std::size_t position) const;

    std::string query_;
    playback::SharedRun filtered_run_;
    std::size_t filtered_until_ = 0;
    playback::Positions matches_;
    std::size_t last_current_ = 0;
    double top_row_ = 0;
};

}  // namespace highwater::panels
