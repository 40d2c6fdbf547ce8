#include "visualizer/layout/differences.hpp"

#include <algorithm>
#include <functional>

namespace highwater::layout {
namespace {

Rect around_both(Rect one, Rect other) {
    const Point corner{std::min(one.x, other.x), std::min(one.y, other.y)};
    return {corner.x, corner.y, std::max(one.right(), other.right()) - corner.x,
            std::max(one.bottom(), other.bottom()) - corner.y};
}

/// Around its boxes, or else its labels. Its lines and arrows lead to other things.
std::optional<Rect> bounds_of(const Thing& thing, const Scene& scene) {
    std::optional<Rect> boxes;
    std::optional<Rect> labels;
    for (const Shape& shape : scene.shapes) {
        const Identity& it = shape.identity;
        const bool is_box = it.figure == Figure::box || it.figure == Figure::dashed_box;
        if (it.thing == thing.name && it.id == thing.id.value_or(it.id) &&
            (is_box || it.figure == Figure::label)) {
            std::optional<Rect>& bounds = is_box ? boxes : labels;
            bounds = around_both(bounds.value_or(shape.rect), shape.rect);
        }
    }
    return boxes ? boxes : labels;
}

}  // namespace

void add_rings(Scene& scene, const Things& things, const Palette& palette) {
    for (const Thing& thing : things) {
        if (const auto bounds = bounds_of(thing, scene)) {
            const auto name = static_cast<int>(std::hash<std::string_view>{}(thing.name));
            scene.shapes.push_back({.identity = {"ring", thing.id.value_or(0), Figure::box, name},
                                    .rect = bounds->inset(-4, -3),
                                    .ink = palette.bad,
                                    .thickness = 2,
                                    .rounding = 8});
        }
    }
}

}  // namespace highwater::layout
