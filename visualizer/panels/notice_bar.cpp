#include "visualizer/panels/notice_bar.hpp"

#include <algorithm>
#include <cmath>

#include "visualizer/layout/screen.hpp"
#include "visualizer/text/names.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/flow.hpp"

namespace highwater::panels {

using layout::Font;
using layout::gutter;
using layout::Rect;

Rect draw_message(widgets::Ui& ui, Rect& area, const char* id, const std::string& text,
                  layout::Colour colour, float most_height) {
    constexpr layout::Point padding{10, 5};
    constexpr float button_width = 48;
    const Font font = area.w < 500 ? Font::small : Font::body;
    const float width = area.w - 2 * padding.x - button_width - layout::scrollbar_room;
    const float height = widgets::Flow::height_of(ui, text, font, width);
    const Rect box =
        area.cut_bottom(std::max(std::min(height + 2 * padding.y, std::floor(most_height)), 30.F));
    ui.box(box, {ui.colours().tint(colour), colour, 8});

    Rect inside = box.inset(padding.x, padding.y);
    const Rect button = inside.cut_right(button_width).cut_top(22).moved({6, -1});
    ui.scrolled(id, inside, [&](Rect column) {
        widgets::Flow(ui, column).text(text, font, ui.colours().text);
        return height;
    });
    const bool is_worth_copying = colour != ui.colours().good || height > 20;
    if (is_worth_copying &&
        widgets::button(ui, button, words::copy_message,
                        {.key = {.purpose = words::copy_message_hint}, .font = Font::small})) {
        ui.copy(text);
    }
    return box;
}

bool draw_notice(widgets::Ui& ui, Rect& area, const Notice& notice) {
    Rect room = area.inset(gutter, 0);
    room.cut_bottom(6);
    ui.begin_pane();
    const Rect box = draw_message(ui, room, "notice", notice.text,
                                  notice.is_error ? ui.colours().bad : ui.colours().good,
                                  std::max(area.h / 4 - 26, 48.F));
    area.h = box.y - area.y;
    // Not as the button goes down: what it is on would move from under it.
    const bool clicked_elsewhere = ui.mouse_went_up() && !box.contains(ui.mouse());
    return !clicked_elsewhere && (ui.input().key.empty() || ui.is_navigating());
}

void draw_loading(widgets::Ui& ui, Rect& area, std::string_view name, float progress) {
    Rect box = area.cut_bottom(36).inset(gutter, 0).cut_top(30);
    ui.panel(box);
    box = box.inset(10, 0);
    const Rect bar = box.cut_right(box.w / 3, gutter);
    widgets::progress_bar(ui, bar.centred(bar.w, 8), progress);
    ui.label(box, ui.excerpt(words::loading(text::one_line(name)), Font::body, box.w), Font::body,
             ui.colours().text);
}

}  // namespace highwater::panels
