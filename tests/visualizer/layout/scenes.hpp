#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/layout/stage.hpp"

namespace highwater::test {

inline std::vector<std::string> labels_of(const layout::Scene& scene, std::string_view thing) {
    std::vector<std::string> labels;
    for (const layout::Shape& shape : scene.shapes) {
        if (shape.identity.thing == thing && !shape.text.empty()) {
            labels.push_back(shape.text);
        }
    }
    return labels;
}

/// Of the first box that is drawn for a thing.
inline layout::Rect box_of(const layout::Scene& scene, std::string_view thing) {
    const auto found = std::ranges::find_if(scene.shapes, [thing](const layout::Shape& shape) {
        return shape.identity.thing == thing;
    });
    return found != scene.shapes.end() ? found->rect : layout::Rect{};
}

inline playback::Cursor at(const playback::SharedRun& run, std::size_t position) {
    playback::Cursor cursor(run);
    cursor.seek(position);
    return cursor;
}

}  // namespace highwater::test
