#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <tuple>

#include "visualizer/base/strings.hpp"
#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/imgui_glue.hpp"
#include "visualizer/widgets/imgui_version.hpp"
#include "visualizer/widgets/stand_ins.hpp"

namespace highwater::widgets {
namespace {

constexpr const char* entry_label = "##entry";

/// ImGui keeps its own copy of the last field's text, with a history of edits. If the text has
/// changed behind its back, it would put the old one back, or undo past its end.
void forget_if_stale(const std::string& spelling) {
    const ImGuiID id = ImGui::GetID(entry_label);
    ImGuiInputTextState* field = ImGui::GetInputTextState(id);
    if (field != nullptr && !field->TextA.empty() && spelling != field->TextA.Data) {
        if (ImGui::GetActiveID() == id) {
            ImGui::ClearActiveID();
        }
        field->ID = 0;
    }
}

/// Lets ImGui's `input` edit the spelling of `text`, and returns whether that changed.
bool edit_spelling(Ui& ui, Font font, std::string& text,
                   const std::function<bool(std::string&)>& input) {
    namespace keys = text::keys;
    const Fonts& fonts = ui.fonts();
    std::string spelling = fonts.measurable(font, text);
    forget_if_stale(spelling);
    const ImGuiID id = ImGui::GetID(entry_label);
    ImGuiInputTextState* field = ImGui::GetInputTextState(id);
    const bool is_typing = field != nullptr && ImGui::GetActiveID() == id;
    const std::string_view key = is_typing ? std::string_view(ui.input().key) : "";
    if (key == keys::redo.name) {
        imgui_version::redo_typing(*field);
    }
    for (const char32_t character : ui.input().typed) {
        std::ignore = fonts.drawable(font, spelling_of(character));
    }
    // ImGui goes to the clipboard by itself, so stand-ins pass through that for a moment.
    const bool uses_clipboard =
        key == keys::paste.name ||
        ((key == keys::copy.name || key == keys::cut.name) &&
         (field->HasSelection() || (field->Flags & ImGuiInputTextFlags_Multiline) == 0));
    const std::string pasted = key == keys::paste.name ? ui.clipboard() : "";
    if (const std::string stand_ins = fonts.measurable(font, pasted); stand_ins != pasted) {
        ui.copy(stand_ins);
    }
    const bool changed = input(spelling);
    if (const std::string held = uses_clipboard ? ui.clipboard() : "";
        fonts.stand_ins().restored(held) != held) {
        ui.copy(fonts.stand_ins().restored(held));
    }
    if (changed) {
        text = fonts.stand_ins().restored(spelling);
    }
    return changed;
}

/// The same, for an input that the focus can reach and that shows when it is typed in.
bool enter_text(Ui& ui, Rect rect, Font font, std::string& text, bool take_focus,
                const std::function<bool(std::string&)>& input) {
    Keyboard& keyboard = ui.keyboard();
    const Touch touch = ui.reach(rect, "reach", Reach::field);
    if (take_focus || touch.clicked || (touch.focused && keyboard.focus.has_moved())) {
        ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {vec(rect.corner()), vec(rect.far_corner())},
                            ImGuiScrollFlags_KeepVisibleEdgeY);
        ImGui::SetKeyboardFocusHere();
        keyboard.frames_until_typing = 2;
    }
    const bool changed = edit_spelling(ui, font, text, input);
    if (ImGui::IsItemActive()) {
        keyboard.focus.claim();
        ui.box(rect, {{}, ui.colours().flushed});
    }
    return changed;
}

/// Has the glyphs made for the part of a line that ImGui shows, and asks for a frame to show them.
void supply_glyphs(Ui& ui, Font font, std::string_view line, float width) {
    if (is_ascii(line)) {
        return;
    }
    const ImGuiID id = ImGui::GetID(entry_label);
    if (const auto* field = ImGui::GetInputTextState(id);
        field != nullptr && ImGui::GetActiveID() == id) {
        line.remove_prefix(
            ui.fonts().fitting(font, line, imgui_version::sideways_scroll_of(*field)).size());
    }
    const std::size_t edition = ui.fonts().edition();
    std::ignore = ui.fonts().drawable(font, ui.fonts().fitting(font, line, width + 60));
    if (ui.fonts().edition() != edition) {
        ui.keep_drawing();
    }
}

}  // namespace

FieldResult text_field(Ui& ui, Rect rect, const char* id, std::string& text,
                       std::string_view prompt, bool take_focus) {
    ui.box(rect, {ui.colours().well, ui.colours().border});
    ImGui::PushID(id);
    ImGui::PushFont(ui.fonts()[Font::code]);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, (rect.h - ImGui::GetFontSize()) / 2});
    ImGui::SetCursorScreenPos(vec(rect.corner()));
    ImGui::SetNextItemWidth(rect.w);
    const bool changed = enter_text(ui, rect, Font::code, text, take_focus, [](auto& spelling) {
        return ImGui::InputText(entry_label, &spelling);
    });
    const bool had_keys = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    const FieldResult result{changed, had_keys && ui.input().key == text::keys::press.name};
    supply_glyphs(ui, Font::code, text, rect.w);
    if (!ImGui::IsItemActive() && text.empty()) {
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
    const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindowRead()->DC.ChildWindows;
    const int children_before = children.Size;
    const bool changed =
        enter_text(ui, rect, Font::prose_code, text, marks.take_focus, [&](auto& spelling) {
            // Tab leaves the editor, but one that is pasted must stay.
            return ImGui::InputTextMultiline(entry_label, &spelling,
                                             {rect.w - gutter - 2, rect.h - 2},
                                             ImGuiInputTextFlags_AllowTabInput);
        });
    const bool is_typing = ImGui::IsItemActive();
    ImGui::PopStyleVar();
    ImGui::PopFont();
    if (children.Size == children_before) {  // It is out of sight.
        ImGui::PopID();
        return changed;
    }

    // The editor is a window of its own with no background, so the marks go under it.
    ImGuiWindow* editor = children.back();
    const std::vector<std::string_view> rows = split(text, '\n');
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
            supply_glyphs(ui, Font::prose_code, line <= rows.size() ? rows[line - 1] : "", rect.w);
            const auto marked = marks.lines.find(line);
            const bool is_marked = marked != marks.lines.end();
            const Colour mark = is_marked ? marked->second : colours.muted;
            ui.fill(row, mark.faded(is_marked ? 0.2F : 0));
            ui.label(row.cut_left(gutter - 4), std::to_string(line), Font::code,
                     is_marked ? mark : colours.muted.faded(0.7F), Align::right);
        }
    });
    ImGui::PopID();
    return changed;
}

}  // namespace highwater::widgets
