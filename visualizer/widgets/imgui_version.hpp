#pragma once

#include <imgui.h>

#include <string_view>

#include "visualizer/layout/geometry.hpp"

// What ImGui 1.86, which Debian 12 has, does differently from 1.92. No other file asks which it is.
namespace highwater::widgets::imgui_version {

/// Forgets all fonts. add_font() and finish_fonts() follow.
void clear_fonts();
/// `file` and `glyphs` must outlive the font. `line_height` is in points.
[[nodiscard]] ImFont* add_font(std::string_view file, float line_height, float scale,
                               const ImWchar* glyphs);
void finish_fonts(float scale);

// Both in points.
[[nodiscard]] float line_height_of(const ImFont& font);
[[nodiscard]] float ascent_of(ImFont& font);

/// Gives the next frame this mouse, whatever a backend has said.
void set_mouse(layout::Point place, bool left_is_down, bool right_is_down, float wheel);
/// Gives it these too. A newer backend asks the keyboard, which may be ahead of the queued key.
void set_modifiers(bool control, bool shift);

}  // namespace highwater::widgets::imgui_version
