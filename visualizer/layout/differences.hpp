#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "visualizer/layout/scene.hpp"

// Marks on a stage, around what differs from the stage beside it.
namespace highwater::layout {

/// Shapes of a scene, by the first two fields of their Identity.
struct Thing {
    std::string_view name;
    std::optional<std::int64_t> id{};  ///< Without one, all of that name get one ring together.

    bool operator==(const Thing&) const = default;
};

using Things = std::vector<Thing>;

/// Draws a ring around each of the things that the scene has.
void add_rings(Scene& scene, const Things& things, const Palette& palette);

}  // namespace highwater::layout
