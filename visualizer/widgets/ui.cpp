#include "visualizer/widgets/ui.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "visualizer/widgets/imgui_glue.hpp"

namespace highwater::widgets {
namespace {

constexpr float scrollbar_room = 14;

void cover_screen() {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
}

}  // namespace

Ui::Ui(const Fonts& fonts, const layout::Palette& palette, const FrameInput& input)
    : Canvas(fonts, palette, input.log), input_(input), key_(input.key) {
    const bool is_typing = ImGui::GetIO().WantTextInput;
    if (key_ == text::keys::cancel.name) {
        // Left to ImGui, this key would throw away all that was typed.
        ImGui::ClearActiveID();
        ImGui::ClosePopupsExceptModals();
    } else if (is_typing && (!key_.starts_with("Ctrl+") || key_ == text::keys::undo.name)) {
        key_ = {};
    }
}

Rect Ui::screen() const {
    return {0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

float Ui::scale() const { return ImGui::GetIO().DisplayFramebufferScale.x; }

bool Ui::pressed(const text::keys::Key& key) {
    if (keys_blocked_ || key_.empty() || key_ != key.name) {
        return false;
    }
    key_ = {};
    return true;
}

Touch Ui::touch(Rect rect, const char* id) {
    ImGui::SetCursorScreenPos(vec(rect.corner()));
    ImGui::PushID(id != nullptr ? 0 : static_cast<int>(rect.x) * 8191 + static_cast<int>(rect.y));
    const bool clicked = ImGui::InvisibleButton(id != nullptr ? id : "area",
                                                {std::max(rect.w, 1.F), std::max(rect.h, 1.F)});
    ImGui::PopID();
    return {ImGui::IsItemHovered(), clicked, ImGui::IsItemActive()};
}

bool Ui::hovers(Rect rect) const {
    return ImGui::IsWindowHovered() &&
           ImGui::IsMouseHoveringRect(vec(rect.corner()), vec(rect.far_corner()));
}

Point Ui::mouse() const { return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}; }

bool Ui::mouse_went_down() const { return ImGui::IsMouseClicked(ImGuiMouseButton_Left); }

float Ui::wheel() const { return ImGui::GetIO().MouseWheel; }

float Ui::right_drag() const {
    return ImGui::IsMouseDown(ImGuiMouseButton_Right) ? ImGui::GetIO().MouseDelta.x : 0;
}

void Ui::show_hand() const { ImGui::SetMouseCursor(ImGuiMouseCursor_Hand); }

void Ui::show_resize_arrows() const { ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW); }

void Ui::copy(const std::string& text) const { ImGui::SetClipboardText(text.c_str()); }

void Ui::hint(text::Explanation explanation, std::string footnote) {
    hint_ = {std::move(explanation), std::move(footnote)};
}

void Ui::scrolled(const char* id, Rect rect, const std::function<float(Rect)>& content) {
    ImGui::SetCursorScreenPos(vec(rect.corner()));
    ImGui::BeginChild(id, size_of(rect), {},
                      ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
    const ImVec2 top = ImGui::GetCursorScreenPos();
    const float height = content({top.x, top.y, rect.w - scrollbar_room, rect.h});
    ImGui::SetCursorScreenPos(top);
    ImGui::Dummy({1, height});
    ImGui::EndChild();
}

void Ui::scroll_to_top() const { ImGui::SetScrollY(0); }

void Ui::scroll_by(float distance) {
    ImGui::SetScrollY(ImGui::GetScrollY() + distance);
    keep_drawing();
}

void Ui::scroll_into_view(Rect rect) {
    const float top = ImGui::GetWindowPos().y;
    const float overhang = std::max(rect.bottom() - top - ImGui::GetWindowHeight(), 0.F);
    scroll_by(std::min(overhang, rect.y - top));
}

bool Ui::dialog(Point size, const std::function<void(Rect)>& content) {
    keys_blocked_ = false;
    cover_screen();
    ImGui::Begin("dialog", nullptr, bare_window);
    const Rect rect = screen().centred(size.x, size.y);
    fill(screen(), {0, 0, 0, 0.55F});
    box(rect, {colours().panel, colours().border, 10});
    content(rect.inset(24, 18));
    const bool clicked_outside =
        mouse_went_down() && ImGui::IsWindowHovered() && !rect.contains(mouse());
    ImGui::End();
    return !pressed(text::keys::cancel) && !clicked_outside;
}

void Ui::overlay(const char* id, const std::function<void()>& content) const {
    cover_screen();
    ImGui::Begin(id, nullptr,
                 bare_window | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    content();
    ImGui::End();
}

}  // namespace highwater::widgets
