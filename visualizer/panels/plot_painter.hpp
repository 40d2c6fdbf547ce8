#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "visualizer/layout/plot.hpp"
#include "visualizer/widgets/canvas.hpp"

namespace highwater::panels {

/// Draws the timeline's curves, one for each run, with the marks and the spans that are unwritable
/// or unknown.
class PlotPainter {
public:
    using Curve = std::vector<layout::Band>;

    PlotPainter(const widgets::Canvas& canvas, layout::Rect plot, std::vector<Curve> curves);

    /// `labels` is the column beside the plot.
    void draw(layout::Rect labels) const;
    /// At the left, if the curves, the marks and the playhead leave room.
    void draw_name(float playhead) const;
    [[nodiscard]] float y_of(std::int64_t bytes) const;

private:
    void draw_curve(std::size_t run, layout::Rect lane) const;
    void draw_marks(layout::Rect labels) const;
    /// Writes `words` in each span of bands that pass the test, if it is wide enough.
    void label_spans(const Curve& curve, layout::Rect row, bool (*test)(const playback::Extent&),
                     std::string_view words, layout::Colour colour) const;
    [[nodiscard]] layout::Rect columns_of(const layout::Band& band, float top, float bottom) const;

    const widgets::Canvas& canvas_;
    layout::Rect plot_;
    std::vector<Curve> curves_;
    std::int64_t peak_ = 0;
    std::int64_t high_mark_ = 1;
    bool shows_marks_ = false;
};

}  // namespace highwater::panels
