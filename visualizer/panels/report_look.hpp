#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "highwater/trace/whereabouts.hpp"
#include "visualizer/diagnosis/report.hpp"
#include "visualizer/widgets/ui.hpp"

// What the panels of a diagnosis draw alike.
namespace highwater::panels {

[[nodiscard]] layout::Colour colour_of_finding(const layout::Palette& colours,
                                               const diagnosis::Finding& finding);

/// A diamond for a problem and a disc for a note, so that colour is not all that tells them apart.
void draw_finding_mark(const widgets::Ui& ui, layout::Point centre,
                       const diagnosis::Finding& finding);

/// "1,500 bytes", "≥ 1.21 GB" or "unknown".
[[nodiscard]] std::string amount_of(trace::Held held);
[[nodiscard]] std::string amount_of(std::optional<std::int64_t> bytes);

[[nodiscard]] std::int64_t known_sum_of(const diagnosis::BytesByPlace& bytes);

/// The places side by side, on a scale on which `bar` is `scale` bytes wide. Each names itself if
/// it has the room.
void draw_places(widgets::Ui& ui, layout::Rect bar, const diagnosis::BytesByPlace& bytes,
                 std::int64_t scale);

/// A label that gives its whole text as a hint if it has to be shortened.
void draw_cell(widgets::Ui& ui, layout::Rect rect, std::string_view words, layout::Font font,
               layout::Colour colour, layout::Align align = layout::Align::left);

}  // namespace highwater::panels
