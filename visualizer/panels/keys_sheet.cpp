#include "visualizer/panels/keys_sheet.hpp"

#include <algorithm>
#include <vector>

#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/flow.hpp"

namespace highwater::panels {

using layout::Font;
using layout::Rect;

namespace {

constexpr float gap = 8;

float widest(const widgets::Ui& ui, const text::keys::Section& section,
             std::string_view text::keys::Key::*part, Font font) {
    float width = 0;
    for (const text::keys::Key& key : section.keys) {
        width = std::max(width, ui.width(font, key.*part));
    }
    return width;
}

float room_for_names(const widgets::Ui& ui, const text::keys::Section& section) {
    return widest(ui, section, &text::keys::Key::name, Font::code) + gap;
}

int columns_in(const widgets::Ui& ui, float room) {
    float width = 0;
    for (const text::keys::Section& section : text::keys::sheet) {
        width = std::max(width, room_for_names(ui, section) + gap +
                                    widest(ui, section, &text::keys::Key::purpose, Font::small));
    }
    return std::max(static_cast<int>(room / width), 1);
}

/// Each section goes in the column that is shortest so far. Returns the height of the tallest.
float draw_sections(const widgets::Ui& ui, Rect area) {
    constexpr float row_height = 19;
    const int count = columns_in(ui, area.w);
    std::vector<Rect> columns(static_cast<std::size_t>(count));
    const float width = area.w / static_cast<float>(count);
    std::ranges::generate(columns, [&] { return area.cut_left(width); });
    for (const text::keys::Section& section : text::keys::sheet) {
        Rect& column = *std::ranges::min_element(columns, {}, &Rect::y);
        ui.caption(column.cut_top(row_height), section.title);
        const float names = room_for_names(ui, section);
        for (const text::keys::Key& key : section.keys) {
            Rect row = column.cut_top(row_height);
            ui.label(row.cut_left(names), key.name, Font::code, ui.colours().flushed);
            ui.label(row, key.purpose, Font::small, ui.colours().text);
        }
        column.cut_top(gap);
    }
    return std::ranges::max(columns, {}, &Rect::y).y - area.y;
}

}  // namespace

bool draw_keys_sheet(widgets::Ui& ui) {
    bool closed = false;
    const bool stays = ui.dialog({1520, 860}, [&](Rect area) {
        Rect heading = area.cut_top(30, 8);
        closed = widgets::button(ui, heading.cut_right(80), words::close,
                                 {.key = {text::keys::help.name}});
        ui.label(heading, words::keys_title, Font::title, ui.colours().text);
        const auto content = [&](Rect column) {
            ui.scroll_steps(widgets::steps_for(ui.input().key, widgets::Reach::list));
            widgets::Flow flow(ui, column);
            flow.take(draw_sections(ui, column));
            flow.text(words::mouse_help, Font::body, ui.colours().muted);
            return flow.height();
        };
        ui.scrolled("keys", area, content, widgets::Reach::none);
    });
    return stays && !closed;
}

}  // namespace highwater::panels
