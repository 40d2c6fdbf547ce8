#include "visualizer/panels/gallery_panel.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {

using layout::Font;
using layout::gutter;
using layout::Rect;
using widgets::Flow;

std::optional<embedded::Exhibit> draw_gallery(widgets::Ui& ui, Flow& flow) {
    constexpr float narrowest_card = 280;
    constexpr layout::Point padding{12, 8};
    constexpr float name_height = 20;
    const float columns = std::max(std::floor(flow.width() / narrowest_card), 1.F);
    const float width = std::floor((flow.width() + gutter) / columns - gutter);
    const auto height_of = [&](const embedded::Exhibit& exhibit) {
        return name_height + 2 * padding.y +
               Flow::height_of(ui, exhibit.description, Font::small, width - 2 * padding.x);
    };

    const std::vector<embedded::Exhibit> exhibits = embedded::gallery();
    std::optional<embedded::Exhibit> pressed;
    for (std::span rest(exhibits); !rest.empty();) {
        const auto cards = rest.first(std::min(rest.size(), static_cast<std::size_t>(columns)));
        rest = rest.subspan(cards.size());
        Rect row = flow.take(height_of(std::ranges::max(cards, {}, height_of)), gutter);
        for (const embedded::Exhibit& exhibit : cards) {
            const Rect card = row.cut_left(width, gutter);
            if (widgets::button(ui, card, "")) {
                pressed = exhibit;
            }
            Flow inside(ui, card.inset(padding.x, padding.y));
            ui.label(inside.take(name_height), exhibit.rule, Font::strong, ui.colours().text);
            inside.text(exhibit.description, Font::small, ui.colours().muted);
        }
    }
    return pressed;
}

bool draw_gallery_dialog(widgets::Ui& ui, std::optional<embedded::Exhibit>& chosen) {
    bool closed = false;
    const bool stays = ui.dialog({1200, 580}, [&](Rect area) {
        Rect heading = area.cut_top(30, 8);
        closed = widgets::button(ui, heading.cut_right(80), words::close,
                                 {.key = {text::keys::gallery.name}});
        ui.label(heading, words::gallery, Font::title, ui.colours().text);
        ui.scrolled("gallery", area, [&](Rect column) {
            Flow flow(ui, column);
            flow.text(words::about_gallery, Font::body, ui.colours().muted, 10);
            chosen = draw_gallery(ui, flow);
            return flow.height();
        });
    });
    return stays && !closed && !chosen;
}

}  // namespace highwater::panels
