#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "visualizer/layout/scene.hpp"
#include "visualizer/playback/difference.hpp"

// Marks on a stage, around what differs from the stage beside it.
namespace highwater::layout {

/// Shapes of one part of a scene, by the first two fields of their Identity.
struct Thing {
    text::Part part{};
    std::string_view name;
    std::optional<std::int64_t> id{};  ///< Without one, all of that name get one ring together.

    bool operator==(const Thing&) const = default;
};

using Things = std::vector<Thing>;

/// What would show the difference on the stage of one of the two runs, whatever its parts.
[[nodiscard]] Things things_that_differ(const playback::Difference& difference,
                                        const playback::Player& player, std::size_t side);

/// Parts that fit in `room`: first those that show the difference, and then the runs' usual ones.
/// That is `shown` itself, if it does as well.
[[nodiscard]] text::Parts parts_that_show(const playback::Difference& difference,
                                          const playback::Player& player, Point room,
                                          const text::Parts& shown = {});

/// Draws a ring around each of the things that the scene has. A part that has none of its things,
/// as when an entry is missing or folded away, gets a dashed one as a whole.
void add_rings(Scene& scene, const Things& things, const Palette& palette);

}  // namespace highwater::layout
