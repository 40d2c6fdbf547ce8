#pragma once

#include <optional>

#include "visualizer/layout/geometry.hpp"

namespace highwater::layout {

/// A window smaller than this is drawn at a smaller scale, so that the layout always has room.
inline constexpr Point smallest_screen{1280, 720};

/// Pixels to a point: what the display and the reader ask for, as far as the window allows.
[[nodiscard]] float choose_scale(Point pixels, float display_scale, float zoom);

/// What the reader has chosen for the panes beside the stage.
struct PaneChoice {
    float side_width = 400;
    float code_width = 400;
    bool wide_code = false;  ///< The code takes the side pane's room.

    bool operator==(const PaneChoice&) const = default;
};

struct ScreenLayout {
    std::optional<Rect> side;  ///< The lesson, or a screen's controls.
    Rect stage;
    std::optional<Rect> code;  ///< Source, call stack and events.
    Rect transport;
};

inline constexpr float header_height = 44;
inline constexpr float narrowest_pane = 340;

/// How much of the side pane's room goes to the code.
[[nodiscard]] float lent_to_code(const PaneChoice& choice, bool has_side);

/// Divides what lies under the header. The stage never gets less than it needs: without room for
/// both panes, the code waits until it is asked for.
[[nodiscard]] ScreenLayout lay_out_screen(Rect area, const PaneChoice& choice, bool has_side);

}  // namespace highwater::layout
