#include "visualizer/panels/keys_sheet.hpp"

#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/flow.hpp"

namespace highwater::panels {

using layout::Font;
using layout::Rect;

bool draw_keys_sheet(widgets::Ui& ui) {
    constexpr float row_height = 19;
    const layout::Palette& colours = ui.colours();
    bool closed = false;
    const bool stays = ui.dialog({1120, 690}, [&](Rect area) {
        Rect heading = area.cut_top(30, 8);
        closed = widgets::button(ui, heading.cut_right(80), text::words::close,
                                 {.key = {text::keys::help.name}});
        ui.label(heading, text::words::keys_title, Font::title, colours.text);
        widgets::Flow(ui, area.cut_bottom(40))
            .text(text::words::mouse_help, Font::body, colours.muted);

        const float width = area.w / 3;
        Rect column;
        for (const text::keys::Section& section : text::keys::sheet) {
            if (column.h < row_height * static_cast<float>(section.keys.size() + 1)) {
                column = area.cut_left(width);
            }
            ui.caption(column.cut_top(row_height), section.title);
            for (const text::keys::Key& key : section.keys) {
                Rect row = column.cut_top(row_height);
                ui.label(row.cut_left(104), key.name, Font::code, colours.flushed);
                ui.label(row, key.purpose, Font::small, colours.text);
            }
            column.cut_top(10);
        }
    });
    return stays && !closed;
}

}  // namespace highwater::panels
