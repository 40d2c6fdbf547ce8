#include "visualizer/layout/screen.hpp"

#include <algorithm>
#include <cmath>

#include "visualizer/layout/stage.hpp"

namespace highwater::layout {

float choose_scale(Point pixels, float display_scale, float zoom) {
    // A large window on a display that asks for no scaling would be mostly empty.
    const float filling = std::min(pixels.x / 1920, pixels.y / 1080);
    const float most = std::min(pixels.x / smallest_screen.x, pixels.y / smallest_screen.y);
    const float scale = std::min(std::max(display_scale, filling) * zoom, most);
    // In steps, since each new scale means rendering the fonts again.
    constexpr float steps = 20;
    return std::max(std::floor(scale * steps + 0.001F), 1.F) / steps;
}

float lent_to_code(const PaneChoice& choice, bool has_side) {
    if (choice.wide_code) {
        return choice.side_width;
    }
    return has_side ? 0 : std::floor(choice.side_width / 3);
}

ScreenLayout lay_out_screen(Rect area, const PaneChoice& choice, bool has_side) {
    ScreenLayout screen;
    area = area.inset(gutter, gutter);
    screen.transport = area.cut_bottom(area.h < 760 ? 128 : 148, gutter);

    const auto room = [&] { return std::floor(area.w - smallest_stage.x - gutter); };
    if (has_side && !choice.wide_code) {
        screen.side =
            area.cut_left(std::min(std::max(choice.side_width, narrowest_pane), room()), gutter);
    }
    if (room() >= narrowest_pane) {
        const float wanted = choice.code_width + lent_to_code(choice, has_side);
        screen.code = area.cut_right(std::clamp(wanted, narrowest_pane, room()), gutter);
    }
    screen.stage = area;
    return screen;
}

}  // namespace highwater::layout
