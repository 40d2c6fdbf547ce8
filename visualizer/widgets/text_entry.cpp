#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/imgui_glue.hpp"

namespace highwater::widgets {

FieldResult text_field(Ui& ui, Rect rect, const char* id, std::string& text,
                       std::string_view prompt, bool take_focus) {
    ui.box(rect, {ui.colours().well, ui.colours().border});
    ImGui::PushID(id);
    ImGui::PushFont(ui.fonts()[Font::code]);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, (rect.h - ImGui::GetFontSize()) / 2});
    ImGui::SetCursorScreenPos(vec(rect.corner()));
    ImGui::SetNextItemWidth(rect.w);
    if (take_focus) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool changed = ImGui::InputText("##field", &text);
    const bool had_keys = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    const FieldResult result{changed, had_keys && ui.input().key == text::keys::enter.name};
    if (ImGui::IsItemActive()) {
        ui.box(rect, {{}, ui.colours().flushed});
    } else if (text.empty()) {
        ui.label(rect.inset(8, 0), prompt, Font::small, ui.colours().muted);
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::PopID();
    return result;
}

bool text_editor(Ui& ui, Rect rect, const char* id, std::string& text, const EditorMarks& marks) {
    constexpr float padding = 6;
    const layout::Palette& colours = ui.colours();
    const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
    const float line_height = ui.fonts().line_height(Font::prose_code);
    const float gutter =
        ui.width(Font::code, std::to_string(std::max<std::size_t>(lines, 10))) + 12;
    ui.box(rect, {colours.well, colours.border});

    ImGui::PushID(id);
    ImGui::PushFont(ui.fonts()[Font::prose_code]);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding, padding});
    ImGui::SetCursorScreenPos({rect.x + gutter, rect.y + 1});
    if (marks.take_focus) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool changed =
        ImGui::InputTextMultiline("##editor", &text, {rect.w - gutter - 2, rect.h - 2});
    const bool is_typing = ImGui::IsItemActive();
    if (is_typing) {
        ui.box(rect, {{}, colours.flushed});
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::PopID();

    // The editor is a window of its own with no background, so the marks go under it.
    ImGuiWindow* editor = ImGui::GetCurrentWindow()->DC.ChildWindows.back();
    const auto row_of = [&](std::size_t line) {
        const float top = rect.y + 1 + padding + static_cast<float>(line - 1) * line_height;
        return Rect{rect.x + 1, top - editor->Scroll.y, rect.w - 2, line_height};
    };
    if (marks.reveal_line != 0 && !is_typing) {
        const Rect row = row_of(marks.reveal_line);
        const float below = std::max(row.bottom() + line_height - rect.bottom(), 0.F);
        ImGui::SetScrollY(editor, editor->Scroll.y + std::min(below, row.y - padding - rect.y));
        ui.keep_drawing();
    }
    ui.clipped(rect.inset(0, 2), [&] {
        auto line = static_cast<std::size_t>(editor->Scroll.y / line_height) + 1;
        for (; line <= lines && row_of(line).y < rect.bottom(); ++line) {
            Rect row = row_of(line);
            const bool is_marked = line == marks.wrong_line || line == marks.current_line;
            const Colour mark = line == marks.wrong_line ? colours.bad : colours.flushed;
            ui.fill(row, mark.faded(is_marked ? 0.2F : 0));
            ui.label(row.cut_left(gutter - 4), std::to_string(line), Font::code,
                     is_marked ? mark : colours.muted.faded(0.7F), Align::right);
        }
    });
    return changed;
}

}  // namespace highwater::widgets
