#pragma once

#include <functional>
#include <string_view>

#include "visualizer/course/chapter.hpp"
#include "visualizer/widgets/canvas.hpp"

namespace highwater::widgets {

/// Sets things one under another in a column, and wraps text to its width.
class Flow {
public:
    /// The column's height does not matter: the flow runs on as far as it needs.
    Flow(const Canvas& canvas, Rect column) : canvas_(canvas), column_(column), y_(column.y) {}

    /// The height that plain text would have, without drawing it.
    [[nodiscard]] static float height_of(const Canvas& canvas, std::string_view text, Font font,
                                         float width);

    [[nodiscard]] float height() const { return y_ - column_.y; }
    [[nodiscard]] float width() const { return column_.w; }

    /// The next strip of the column, for the caller to fill.
    Rect take(float height, float gap = 0);

    /// A newline starts a new line.
    void text(std::string_view text, Font font, Colour colour, float gap = 0);
    /// `font` is for the spans that have no style of their own.
    void text(const course::Text& text, Font font, Colour colour, float gap = 0);
    void code(std::string_view code, std::string_view language, float gap = 0);

    /// Sets `content` in a narrower column, on a box that turns out as tall as it needs.
    Rect card(const layout::BoxStyle& style, Point padding,
              const std::function<void(Flow&)>& content);

private:
    const Canvas& canvas_;
    Rect column_;
    float y_;
    bool only_measures_ = false;
};

}  // namespace highwater::widgets
