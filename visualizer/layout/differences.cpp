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

/// Under each name that some part of the stage draws it by.
Things things_for(text::Trait trait, std::int64_t id, trace::Id channel, trace::NameId loop) {
    using enum text::Trait;
    switch (trait) {
        case socket:
        case op_write: return {{"socket state"}};
        case writability: return {{"writability"}};
        case pending: return {{"pending"}};
        case wait:
        case sleep: return {{"thread", id}};
        case auto_read: return {{"reading"}};
        case entry:
        case link:
        case progress: return {{"entry", id}};
        case entries: return {{"fold"}};
        case pointer: return {{"pointer", id}};
        case flushed_count: return {};
        case tasks: return {id == loop ? Thing{"queue"} : Thing{"thread", id}};
        case task: return {{"task", id}};
        case send_buffer: return {{"send buffer"}};
        case holding: return {{"handler", id}};
        case receive_buffer: return {{"receive buffer", channel}};
        case low_mark:
        case high_mark: return {{"tank"}};
        case pool: break;
    }
    return {{"pool", id}};
}

}  // namespace

Things things_that_differ(const std::vector<playback::StateDifference>& differences,
                          const playback::Cursor& cursor, trace::Id channel, std::size_t side) {
    Things things;
    for (const playback::StateDifference& difference : differences) {
        for (const Thing& thing : things_for(difference.trait, difference.ids.at(side), channel,
                                             cursor.run().loop_of(channel))) {
            if (std::ranges::find(things, thing) == things.end()) {
                things.push_back(thing);
            }
        }
    }
    return things;
}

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
