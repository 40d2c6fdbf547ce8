#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "visualizer/layout/scene.hpp"
#include "visualizer/playback/state_differences.hpp"

// Marks on a stage, around what differs from the stage beside it.
namespace highwater::layout {

/// Shapes of a scene, by the first two fields of their Identity.
struct Thing {
    std::string_view name;
    std::optional<std::int64_t> id{};  ///< Without one, all of that name get one ring together.

    bool operator==(const Thing&) const = default;
};

using Things = std::vector<Thing>;

/// What shows the differences on the stage of one of the two runs.
[[nodiscard]] Things things_that_differ(const std::vector<playback::StateDifference>& differences,
                                        const playback::Cursor& cursor, trace::Id channel,
                                        std::size_t side);

/// Draws a ring around each of the things that the scene has.
void add_rings(Scene& scene, const Things& things, const Palette& palette);

}  // namespace highwater::layout
