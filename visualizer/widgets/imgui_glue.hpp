#pragma once

#include <imgui.h>

#include "visualizer/layout/geometry.hpp"
#include "visualizer/layout/style.hpp"

// Only the sources of this folder and of platform/ see ImGui.
namespace highwater::widgets {

inline ImVec2 vec(layout::Point point) { return {point.x, point.y}; }
inline ImVec4 vec(layout::Colour colour) {
    return {colour.red, colour.green, colour.blue, colour.alpha};
}
inline ImVec2 size_of(layout::Rect rect) { return {rect.w, rect.h}; }

inline constexpr ImGuiWindowFlags bare_window =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
    ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNav;

}  // namespace highwater::widgets
