#include "visualizer/panels/difference_strip.hpp"

#include <string>

#include "visualizer/widgets/flow.hpp"

namespace highwater::panels {

void draw_difference(widgets::Ui& ui, layout::Rect area, const playback::Difference& difference,
                     const playback::Player& player, const playback::RunNames& names) {
    using layout::Font;
    const layout::Palette& colours = ui.colours();
    const auto words_with = [&](std::size_t states) {
        return playback::explain(difference, player, names, states);
    };
    ui.panel(area);
    if (ui.touch(area).wants_hint) {
        ui.hint({std::string(words::differences_title), words_with(8)});
    }
    area = area.inset(14, 1);
    ui.box(area.cut_left(3, 9).inset(0, 6),
           {difference.is_under_way() || difference.is_failure ? colours.bad : colours.border,
            {},
            1.5F});
    const auto fits = [&](Font font, const std::string& sentences) {
        const float height = widgets::Flow::height_of(ui, sentences, font, area.w);
        if (height <= area.h) {
            widgets::Flow(ui, area.centred(area.w, height)).text(sentences, font, colours.text);
        }
        return height <= area.h;
    };
    for (std::size_t states = 3; states > 0; --states) {
        if (fits(Font::body, words_with(states))) {
            return;
        }
    }
    if (!fits(Font::small, words_with(1)) && !fits(Font::small, words_with(0))) {
        ui.label(area, ui.excerpt(words_with(0), Font::small, area.w), Font::small, colours.text);
    }
}

}  // namespace highwater::panels
