#pragma once

#include <memory>
#include <string_view>

#include "visualizer/layout/digest.hpp"
#include "visualizer/layout/scene.hpp"
#include "visualizer/layout/yardstick.hpp"
#include "visualizer/playback/cursor.hpp"

namespace highwater::layout {

/// The least room in which the whole write path fits, with the gauge beside it.
inline constexpr Point smallest_stage{584, 472};
/// Any parts fit in this width, one under another.
inline constexpr float narrowest_parts = 416;

/// Threads, pipeline, list, socket, gauge and source.
[[nodiscard]] const text::Parts& write_path_parts();
/// What to show of a run that nobody has chosen parts for.
[[nodiscard]] text::Parts usual_parts_for(const playback::Run& run);
/// Those on which a finding of that rule can be seen.
[[nodiscard]] text::Parts parts_for_rule(std::string_view rule, const playback::Run& run);
/// All that have something to show of the run.
[[nodiscard]] text::Parts all_parts_for(const playback::Run& run);

/// In which a part and its words light up: that of what it holds, and never a link's.
[[nodiscard]] Colour colour_of_part(const Palette& colours, text::Part part);

[[nodiscard]] Colour colour_of_place(const Palette& colours, trace::Place place);

/// The least height in which nothing overlaps.
[[nodiscard]] float least_height_of(const text::Parts& parts, const playback::Run& run,
                                    float width);

struct StageView {
    const playback::Cursor& cursor;
    trace::Id channel = 0;
    trace::Id followed = 0;
    const Palette& palette;
    const Ruler& ruler;
    Yardstick yardstick = yardstick_for({&cursor, 1}, channel);
    text::Parts parts = write_path_parts();
    std::shared_ptr<const Digest> digest = std::make_shared<Digest>(cursor.shared_run());
};

/// The parts as they stand at the cursor. They share the area.
[[nodiscard]] Scene lay_out_stage(const StageView& view, Rect area);

}  // namespace highwater::layout
