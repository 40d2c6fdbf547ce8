#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "visualizer/text/blocks.hpp"
#include "visualizer/widgets/canvas.hpp"

namespace highwater::widgets {

/// Sets things one under another in a column, and wraps text to its width.
class Flow {
public:
    /// Is told of each stretch of a link or a marked word, before that is drawn. It draws what
    /// sets the stretch apart, and returns the colour for its letters.
    using OnSpan = std::function<Colour(Rect, const text::Span&, Font)>;

    /// The column's height does not matter: the flow runs on as far as it needs.
    Flow(const Canvas& canvas, Rect column, OnSpan on_span = {})
        : canvas_(canvas), column_(column), y_(column.y), on_span_(std::move(on_span)) {}

    /// A flow like this one, in another column.
    [[nodiscard]] Flow within(Rect column) const { return {canvas_, column, on_span_}; }

    /// The height that text would have, without drawing it.
    [[nodiscard]] static float height_of(const Canvas& canvas, std::string_view text, Font font,
                                         float width);
    [[nodiscard]] static float height_of(const Canvas& canvas, const text::Text& text, Font font,
                                         float width);

    [[nodiscard]] float height() const { return y_ - column_.y; }
    [[nodiscard]] float width() const { return column_.w; }

    /// The next strip of the column, for the caller to fill.
    Rect take(float height, float gap = 0);

    /// A newline starts a new line.
    void text(std::string_view text, Font font, Colour colour, float gap = 0);
    /// `font` is for the spans that have no style of their own.
    void text(const text::Text& text, Font font, Colour colour, float gap = 0);
    /// Returns a place in its top right corner that is clear of the code, `corner` wide.
    Rect code(std::string_view code, std::string_view language, float gap = 0, float corner = 0);

    /// Sets `content` in a narrower column, on a box that turns out as tall as it needs.
    Rect card(const layout::BoxStyle& style, Point padding,
              const std::function<void(Flow&)>& content);

private:
    void draw_span(Rect place, std::string_view part, const text::Span& span, Font font,
                   Colour colour) const;

    const Canvas& canvas_;
    Rect column_;
    float y_;
    OnSpan on_span_;
    bool only_measures_ = false;
};

}  // namespace highwater::widgets
