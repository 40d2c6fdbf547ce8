#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/layout/code.hpp"
#include "visualizer/layout/scene.hpp"
#include "visualizer/widgets/fonts.hpp"

namespace highwater::widgets {

using layout::Align;
using layout::Colour;
using layout::Font;
using layout::Point;
using layout::Rect;

/// A piece of text that reached the screen, for tests of the layout.
struct DrawnText {
    std::string text;
    Rect rect;
    bool cut_short = false;
    bool floats = false;  ///< In a dialog, menu or hint, over the rest.
};

/// Draws into the current ImGui window. Text is drawn as it is: "%s" and "##" mean nothing.
class Canvas {
public:
    Canvas(const Fonts& fonts, const layout::Palette& palette, std::vector<DrawnText>* log)
        : fonts_(fonts), palette_(palette), log_(log) {}

    [[nodiscard]] const layout::Palette& colours() const { return palette_; }
    [[nodiscard]] const Fonts& fonts() const { return fonts_; }
    [[nodiscard]] float width(Font font, std::string_view text) const {
        return fonts_.width(font, text);
    }

    void box(Rect rect, const layout::BoxStyle& style) const;
    void fill(Rect rect, Colour colour) const { box(rect, {.fill = colour, .rounding = 0}); }
    void panel(Rect rect) const { box(rect, {.fill = palette_.panel, .rounding = 8}); }
    void line(Point from, Point to, Colour colour, float thickness = 1) const;
    void dashed_line(Point from, Point to, Colour colour, float thickness = 1) const;
    void arrow(Point from, Point to, Colour colour, float sag = 0) const;
    void triangle(Point first, Point second, Point third, Colour colour) const;

    /// One line, centred vertically, and cut short with an ellipsis if it does not fit.
    void label(Rect rect, std::string_view text, Font font, Colour colour,
               Align align = Align::left) const;
    /// As much of `text` as fits, with an ellipsis if that is not all.
    [[nodiscard]] std::string excerpt(std::string_view text, Font font, float room) const;
    void caption(Rect rect, std::string_view text) const {
        label(rect, text, Font::caption, palette_.muted);
    }
    void code_row(Rect rect, const layout::CodeRow& row) const;
    /// How many characters of code fit.
    [[nodiscard]] std::size_t columns_in(float room) const;

    void draw(std::span<const layout::Shape> shapes) const;

    /// Calls `front`, then `back`, and yet draws what `back` draws underneath.
    void layered(const std::function<void()>& front, const std::function<void()>& back) const;
    void clipped(Rect rect, const std::function<void()>& content) const;

private:
    void note(std::string_view text, Rect rect, bool cut_short) const;

    const Fonts& fonts_;
    const layout::Palette& palette_;
    std::vector<DrawnText>* log_;
};

inline constexpr float code_row_height = 18;

}  // namespace highwater::widgets
