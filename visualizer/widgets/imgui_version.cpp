#include "visualizer/widgets/imgui_version.hpp"

#include <cmath>

#if IMGUI_VERSION_NUM < 19200
#include <imgui_freetype.h>
#endif

namespace highwater::widgets::imgui_version {
namespace {

ImFont* add_to_atlas(std::string_view file, float size, const ImWchar* glyphs) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;  // So it only reads them.
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<char*>(file.data()), static_cast<int>(file.size()), size, &config, glyphs);
}

}  // namespace

#if IMGUI_VERSION_NUM < 19200

// Glyphs are rendered once, in pixels, and the font is then shrunk to points.

void clear_fonts() { ImGui::GetIO().Fonts->Clear(); }

ImFont* add_font(std::string_view file, float line_height, float scale, const ImWchar* glyphs) {
    return add_to_atlas(file, std::round(line_height * scale), glyphs);
}

void finish_fonts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    atlas.Build();
    for (ImFont* font : atlas.Fonts) {
        font->Scale = 1 / scale;
    }
}

float line_height_of(const ImFont& font) { return font.FontSize * font.Scale; }

float ascent_of(ImFont& font) { return font.Ascent * font.Scale; }

void set_mouse(layout::Point place, bool left_is_down, bool right_is_down, float wheel) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {place.x, place.y};
    io.MouseDown[ImGuiMouseButton_Left] = left_is_down;
    io.MouseDown[ImGuiMouseButton_Right] = right_is_down;
    io.MouseWheel = wheel;
}

void set_modifiers(bool /*control*/, bool /*shift*/) {}

#else

// Glyphs are rendered as they are needed, at the density of the frame.

void clear_fonts() {
    // Even without a renderer, or ImGui would want an atlas that is built beforehand.
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    ImGui::GetIO().Fonts->ClearFonts();
}

ImFont* add_font(std::string_view file, float line_height, float /*scale*/, const ImWchar* glyphs) {
    return add_to_atlas(file, std::round(line_height), glyphs);
}

void finish_fonts(float /*scale*/) {}

float line_height_of(const ImFont& font) { return font.LegacySize; }

float ascent_of(ImFont& font) { return font.GetFontBaked(font.LegacySize)->Ascent; }

void set_mouse(layout::Point place, bool left_is_down, bool right_is_down, float wheel) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigInputTrickleEventQueue = false;  // The window already gives a frame one press.
    io.AddMousePosEvent(place.x, place.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, left_is_down);
    io.AddMouseButtonEvent(ImGuiMouseButton_Right, right_is_down);
    io.AddMouseWheelEvent(0, wheel);
}

void set_modifiers(bool control, bool shift) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
}

#endif

}  // namespace highwater::widgets::imgui_version
