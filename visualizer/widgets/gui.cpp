#include "visualizer/widgets/gui.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "visualizer/widgets/flow.hpp"
#include "visualizer/widgets/imgui_glue.hpp"
#include "visualizer/widgets/imgui_version.hpp"

namespace highwater::widgets {
namespace {

void apply_style(const layout::Palette& palette) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = style.ItemSpacing = {0, 0};
    style.WindowBorderSize = 0;
    style.PopupRounding = 8;
    style.ScrollbarSize = 10;
    style.DisplaySafeAreaPadding = {0, 0};
    style.AntiAliasedLinesUseTex = false;  // So that only glyphs are textured: see sharpen_text().
    style.Colors[ImGuiCol_Text] = vec(palette.text);
    style.Colors[ImGuiCol_TextSelectedBg] = vec(palette.flushed.faded(0.35F));
    style.Colors[ImGuiCol_PopupBg] = vec(palette.panel);
    style.Colors[ImGuiCol_Border] = vec(palette.muted);
    style.Colors[ImGuiCol_ScrollbarGrab] = vec(palette.muted.faded(0.45F));
    style.Colors[ImGuiCol_ScrollbarGrabHovered] = vec(palette.muted);
    style.Colors[ImGuiCol_ScrollbarGrabActive] = vec(palette.muted);
    style.Colors[ImGuiCol_FrameBg] = style.Colors[ImGuiCol_ScrollbarBg] = {};
    style.Colors[ImGuiCol_NavHighlight] = {};
}

/// ImGui puts glyphs on whole points. At a scale such as 125%, those fall between pixels.
void sharpen_text(ImDrawData& triangles, float scale) {
    const ImVec2 untextured = ImGui::GetIO().Fonts->TexUvWhitePixel;
    const auto snap = [scale](float& points) {
        points = std::floor(points * scale + 0.52F) / scale;
    };
    for (int list = 0; list < triangles.CmdListsCount; ++list) {
        for (ImDrawVert& vertex : triangles.CmdLists[list]->VtxBuffer) {
            if (vertex.uv.x != untextured.x || vertex.uv.y != untextured.y) {
                snap(vertex.pos.x);
                snap(vertex.pos.y);
            }
        }
    }
}

}  // namespace

Gui::Gui() : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // A paused window draws nothing.
}

bool Gui::set_scale(float scale) {
    if (scale == scale_) {
        return false;
    }
    scale_ = scale;
    fonts_.load(scale);
    return true;
}

bool Gui::frame(const FrameInput& input, layout::Theme theme,
                const std::function<void(Ui&)>& draw) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {input.pixels.x / scale_, input.pixels.y / scale_};
    io.DisplayFramebufferScale = {scale_, scale_};
    io.DeltaTime = std::max(static_cast<float>(input.seconds), 1e-4F);
    constexpr Point nowhere{-FLT_MAX, -FLT_MAX};  // As ImGui spells it.
    const Mouse& mouse = input.mouse;
    imgui_version::set_mouse(
        mouse.place ? Point{mouse.place->x / scale_, mouse.place->y / scale_} : nowhere,
        mouse.left_is_down, mouse.right_is_down, mouse.wheel);
    const layout::Palette& palette = layout::palette_of(theme);
    apply_style(palette);

    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("screen", nullptr, bare_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
    Ui ui(fonts_, palette, input);
    ui.fill(ui.screen(), palette.window);
    draw(ui);
    show_hint(ui);
    ImGui::End();
    ImGui::Render();
    sharpen_text(triangles(), scale_);
    return ui.wants_frame();
}

ImDrawData& Gui::triangles() const { return *ImGui::GetDrawData(); }

void Gui::show_hint(Ui& ui) {
    constexpr double patience = 0.35;
    if (!ui.offered_hint() || ImGui::IsAnyMouseDown() || !ui.input().key.empty()) {
        seconds_at_rest_ = 0;
        return;
    }
    seconds_at_rest_ += ui.input().seconds;
    if (seconds_at_rest_ < patience) {
        ui.keep_drawing();
        return;
    }

    const text::Explanation& about = ui.offered_hint()->explanation;
    const std::string& footnote = ui.offered_hint()->footnote;
    const float width =
        std::min(std::max({ui.width(Font::strong, about.title), ui.width(Font::body, about.body),
                           ui.width(Font::small, footnote)}) +
                     1,
                 340.F);
    const Point padding{12, 9};
    Rect rect{0, 0, width + 2 * padding.x,
              2 * padding.y + Flow::height_of(ui, about.title, Font::strong, width) +
                  Flow::height_of(ui, about.body, Font::body, width) +
                  Flow::height_of(ui, footnote, Font::small, width)};
    const Point mouse = ui.mouse();
    rect.x = std::min(mouse.x + 14, ui.screen().w - rect.w - 8);
    rect.y = mouse.y + 22 + rect.h < ui.screen().h ? mouse.y + 22 : mouse.y - 12 - rect.h;
    const layout::Palette& colours = ui.colours();
    ui.overlay("hint", [&] {
        Flow(ui, rect).card({colours.panel, colours.muted, 8}, padding, [&](Flow& flow) {
            flow.text(about.title, Font::strong, colours.text);
            flow.text(about.body, Font::body, colours.text);
            flow.text(footnote, Font::small, colours.muted);
        });
    });
}

}  // namespace highwater::widgets
