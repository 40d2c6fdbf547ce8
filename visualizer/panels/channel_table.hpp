#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "visualizer/playback/ranking.hpp"
#include "visualizer/playback/run.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// A run's channels by the bytes that they hold, with their findings. One row is chosen.
class ChannelTable {
public:
    /// For a new run, it chooses the first finding, and returns true.
    bool show(const playback::SharedRun& run);
    /// REQUIRES: it is a finding of the run that is shown.
    void choose(const diagnosis::Finding& finding);
    /// Both parts are null if the run has neither channels nor findings.
    [[nodiscard]] playback::RankedRow chosen() const { return chosen_; }

    /// The height in which it would not scroll.
    [[nodiscard]] float whole_height() const;
    void draw(widgets::Ui& ui, layout::Rect area);

private:
    void rank();
    void move_choice(int steps);
    void draw_heading(widgets::Ui& ui, layout::Rect row);
    /// Draws only those within `view`.
    void draw_rows(widgets::Ui& ui, layout::Rect column, layout::Rect view);
    void draw_row(widgets::Ui& ui, layout::Rect rect, std::size_t index);
    void draw_folded_line(widgets::Ui& ui, layout::Rect row);

    playback::SharedRun run_;
    std::int64_t most_held_ = 0;  ///< By any channel: the scale of the bars.
    std::string filter_;
    playback::Folding folding_ = playback::Folding::healthy;
    playback::Ranking ranking_;
    playback::RankedRow chosen_;
    int frames_to_reveal_ = 0;  ///< ImGui learns a frame late how far a new list scrolls.
};

}  // namespace highwater::panels
