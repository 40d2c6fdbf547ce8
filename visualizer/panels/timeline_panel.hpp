#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "visualizer/layout/plot.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// The colour that stands for one of a player's runs.
[[nodiscard]] layout::Colour colour_of_run(const layout::Palette& palette, std::size_t run);

/// Plots pending bytes over the whole run against both marks. Dragging scrubs; the wheel zooms.
class TimelinePanel {
public:
    void draw(widgets::Ui& ui, layout::Rect area, playback::Player& player);

private:
    void answer_input(widgets::Ui& ui, playback::Player& player);
    void draw_curves(const widgets::Ui& ui, layout::Rect labels,
                     const playback::Player& player) const;
    void draw_marks(const widgets::Ui& ui, layout::Rect labels, std::span<const layout::Band> bands,
                    std::int64_t peak) const;
    void label_unwritable_spans(const widgets::Ui& ui, std::span<const layout::Band> bands) const;
    void draw_ticks(const widgets::Ui& ui, const playback::Player& player) const;
    [[nodiscard]] float x_of(std::size_t position) const;
    [[nodiscard]] float y_of(std::int64_t bytes, std::int64_t peak) const;
    [[nodiscard]] layout::Rect columns_of(const layout::Band& band, float top, float bottom) const;

    layout::Rect plot_;
    layout::Viewport view_;
    std::size_t last_position_ = 0;
};

}  // namespace highwater::panels
