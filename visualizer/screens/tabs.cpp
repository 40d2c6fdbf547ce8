#include "visualizer/screens/tabs.hpp"

#include <algorithm>
#include <cmath>

namespace highwater::screens {

void Tabs::switch_to(const Screen& screen) {
    if (&screen != &current()) {
        // The lesson or the editor should be there to greet the reader.
        host_.settings().panes.wide_code = host_.settings().panes.shows_stage = false;
    }
    const auto tab =
        std::ranges::find(tabs_, &screen, [](const Tab& each) { return each.screen.get(); });
    tab->is_offered = true;
    current_ = static_cast<std::size_t>(tab - tabs_.begin());
}

void Tabs::draw(widgets::Ui& ui, Rect& header, float spare) {
    namespace keys = text::keys;
    const layout::Palette& colours = ui.colours();
    const bool forward = ui.pressed(keys::next_tab) || ui.pressed(keys::next_tab_from_anywhere);
    const bool back =
        ui.pressed(keys::previous_tab) || ui.pressed(keys::previous_tab_from_anywhere);
    std::vector<const Tab*> offered;
    float room = header.w - spare;
    for (const Tab& tab : tabs_) {
        if (tab.is_offered) {
            offered.push_back(&tab);
            room -= std::ceil(ui.width(Font::prose_strong, tab.title));
        }
    }
    const Tab* shown = &tabs_.at(current_);
    const std::size_t count = offered.size();
    const float padding = std::clamp(std::floor(room / static_cast<float>(count)), 12.F, 24.F);
    for (std::size_t index = 0; index < count; ++index) {
        const Tab* tab = offered[index];
        Rect rect = header.cut_left(std::ceil(ui.width(Font::prose_strong, tab->title)) + padding);
        const widgets::Touch touch = ui.touch(rect.inset(0, 3));
        ui.label(rect, tab->title, tab == shown ? Font::prose_strong : Font::prose,
                 tab == shown || touch.hovered ? colours.text : colours.muted, Align::centre);
        if (tab == shown) {
            ui.fill(rect.cut_bottom(3).inset(padding / 2 - 2, 0), colours.flushed);
        }
        if (touch.hovered) {
            ui.show_hand();
        }
        if (touch.clicked || (forward && offered[(index + count - 1) % count] == shown) ||
            (back && offered[(index + 1) % count] == shown)) {
            switch_to(*tab->screen);
        }
    }
}

}  // namespace highwater::screens
