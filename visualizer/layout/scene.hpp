#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/trace/event.hpp"
#include "visualizer/layout/geometry.hpp"
#include "visualizer/layout/style.hpp"
#include "visualizer/text/explanations.hpp"
#include "visualizer/text/parts.hpp"

// A picture as plain data, which can be drawn, blended with another, or checked by a test.
namespace highwater::layout {

enum class Figure : std::uint8_t { box, dashed_box, label, line, dashed_line, arrow };

/// What makes a shape in one scene the same shape in the next.
struct Identity {
    std::string_view thing;  ///< A literal, such as "entry".
    std::int64_t id = 0;
    Figure figure{};
    int ordinal = 0;  ///< Among the thing's shapes of that figure.

    auto operator<=>(const Identity&) const = default;
};

/// Where a shape is, relative to its place, just before it appears and just after it has gone.
struct Travel {
    Point entrance;
    Point exit;
};

/// The things that a fold stands for. They glide into it and out of it, and do not travel.
struct Folded {
    std::string_view thing;
    std::int64_t first = 0;
    std::int64_t last = 0;
};

struct Shape {
    Identity identity;
    Rect rect;  ///< A line or arrow runs from its corner to its far corner.
    Colour ink;
    Colour fill;
    float thickness = 1;
    float rounding = 0;  ///< Of a box's corners; or how far an arrow sags in the middle.
    std::string text;
    Font font{};
    Align align{};
    Travel travel;
    Folded folded;
};

/// A part of the picture that answers to the mouse.
struct Hotspot {
    Rect rect;
    text::Explanation explanation;
    trace::Id message = 0;  ///< The one that a click follows.
    trace::Id channel = 0;  ///< The one that a click shows.
};

struct Region {
    text::Part part{};
    Rect rect;
};

struct Scene {
    std::vector<Shape> shapes;      ///< From back to front.
    std::vector<Hotspot> hotspots;  ///< Likewise.
    std::vector<Region> regions;

    [[nodiscard]] const Hotspot* hotspot_at(Point point) const;
};

struct BoxStyle {
    Colour fill;
    Colour outline;
    float rounding = 6;
    float thickness = 1;
};

/// Adds the shapes of one thing to a scene.
class Pen {
public:
    Pen(Scene& scene, const Ruler& ruler, std::string_view thing, std::int64_t id, Travel travel)
        : scene_(scene), ruler_(ruler), thing_(thing), id_(id), travel_(travel) {}

    void box(Rect rect, const BoxStyle& style);
    void dashed_box(Rect rect, Colour fill, Colour outline);
    void line(Point from, Point to, Colour colour, float thickness = 1);
    void dashed_line(Point from, Point to, Colour colour);
    void arrow(Point from, Point to, Colour colour, float sag = 0);
    void label(Rect rect, std::string_view text, Font font, Colour colour,
               Align align = Align::centre);
    /// Uses the first of the wordings that fits, or else the last.
    void label_to_fit(Rect rect, std::initializer_list<std::string_view> wordings, Font font,
                      Colour colour, Align align = Align::centre);
    void explain(Rect rect, text::Explanation explanation, trace::Id message = 0,
                 trace::Id channel = 0);
    /// Makes the latest shape a fold.
    void stand_for(Folded folded) { scene_.shapes.back().folded = folded; }

private:
    Shape& add(Figure figure, Rect rect, Colour ink);

    Scene& scene_;
    const Ruler& ruler_;
    std::string_view thing_;
    std::int64_t id_;
    Travel travel_;
    std::array<int, static_cast<std::size_t>(Figure::arrow) + 1> ordinals_{};
};

/// The picture `amount` (0 to 1) of the way from one scene to another. Shapes that are in both
/// glide and change colour; the others travel and fade. `rewinding` swaps entrances and exits.
[[nodiscard]] std::vector<Shape> blend(const std::vector<Shape>& from, const std::vector<Shape>& to,
                                       float amount, bool rewinding);

}  // namespace highwater::layout
