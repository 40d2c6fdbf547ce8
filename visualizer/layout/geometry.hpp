#pragma once

#include <algorithm>

// Lengths are in points: pixels at a scale of 100%.
namespace highwater::layout {

struct Point {
    float x = 0;
    float y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    bool operator==(const Point&) const = default;
};

struct Rect {
    float x = 0;
    float y = 0;
    float w = 0;
    float h = 0;

    [[nodiscard]] float right() const { return x + w; }
    [[nodiscard]] float bottom() const { return y + h; }
    [[nodiscard]] Point corner() const { return {x, y}; }
    [[nodiscard]] Point far_corner() const { return {right(), bottom()}; }
    [[nodiscard]] Point centre() const { return {x + w / 2, y + h / 2}; }
    [[nodiscard]] Point mid_left() const { return {x, y + h / 2}; }
    [[nodiscard]] Point mid_right() const { return {right(), y + h / 2}; }
    [[nodiscard]] Point mid_bottom() const { return {x + w / 2, bottom()}; }

    [[nodiscard]] bool contains(Point point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    [[nodiscard]] Rect moved(Point by) const { return {x + by.x, y + by.y, w, h}; }
    [[nodiscard]] Rect inset(float dx, float dy) const {
        return {x + dx, y + dy, w - 2 * dx, h - 2 * dy};
    }
    [[nodiscard]] Rect centred(float width, float height) const {
        return inset((w - width) / 2, (h - height) / 2);
    }

    // Each of these returns a strip from one side, and keeps what is left beyond a gap.

    Rect cut_top(float height, float gap = 0) {
        const Rect strip{x, y, w, height};
        y += height + gap;
        h -= height + gap;
        return strip;
    }
    Rect cut_bottom(float height, float gap = 0) {
        const Rect strip{x, bottom() - height, w, height};
        h -= height + gap;
        return strip;
    }
    Rect cut_left(float width, float gap = 0) {
        const Rect strip{x, y, width, h};
        x += width + gap;
        w -= width + gap;
        return strip;
    }
    Rect cut_right(float width, float gap = 0) {
        const Rect strip{right() - width, y, width, h};
        w -= width + gap;
        return strip;
    }

    bool operator==(const Rect&) const = default;
};

/// part / whole within 0 to 1, whatever the numbers are.
template <typename Number>
[[nodiscard]] float fraction(Number part, Number whole) {
    return whole > 0 ? std::clamp(static_cast<float>(part) / static_cast<float>(whole), 0.F, 1.F)
                     : 0.F;
}

/// The space between two panels.
inline constexpr float gutter = 8;

}  // namespace highwater::layout
