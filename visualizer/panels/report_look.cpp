#include "visualizer/panels/report_look.hpp"

#include <algorithm>

#include "visualizer/layout/stage.hpp"
#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::panels {

using layout::Font;
using layout::Point;
using layout::Rect;

layout::Colour colour_of_finding(const layout::Palette& colours,
                                 const diagnosis::Finding& finding) {
    return finding.severity == diagnosis::Severity::problem ? colours.bad : colours.unflushed;
}

void draw_finding_mark(const widgets::Ui& ui, Point centre, const diagnosis::Finding& finding) {
    const auto draw = [&](float reach, layout::Colour colour) {
        if (finding.severity == diagnosis::Severity::note) {
            const float radius = reach - 1.5F;
            ui.box(Rect{centre.x, centre.y}.inset(-radius, -radius), {colour, {}, radius});
            return;
        }
        for (const float way : {-reach, reach}) {
            ui.triangle(centre - Point{way, 0}, centre - Point{0, way}, centre + Point{way, 0},
                        colour);
        }
        ui.line(centre - Point{reach - 1, 0}, centre + Point{reach - 1, 0}, colour, 1.5F);
    };
    draw(8, ui.colours().well);
    draw(6, colour_of_finding(ui.colours(), finding));
}

std::string amount_of(trace::Held held) {
    const std::string size = text::amount_of_bytes(held.bytes);
    return held.is_all ? size : held.bytes > 0 ? words::at_least(size) : say(words::unknown);
}

std::string amount_of(std::optional<std::int64_t> bytes) {
    return amount_of(trace::Held{bytes.value_or(0), bytes.has_value()});
}

std::int64_t known_sum_of(const diagnosis::BytesByPlace& bytes) {
    std::int64_t sum = 0;
    for (const auto& in_place : bytes) {
        trace::add(sum, std::max<std::int64_t>(in_place.value_or(0), 0));
    }
    return sum;
}

void draw_places(widgets::Ui& ui, Rect bar, const diagnosis::BytesByPlace& bytes,
                 std::int64_t scale) {
    // However little a place holds, it can be seen.
    constexpr float sliver = 3;
    const float room = bar.w - static_cast<float>(bytes.size() - 1) * (sliver + 1);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        const std::int64_t held = bytes.at(index).value_or(0);
        if (held <= 0) {
            continue;
        }
        const auto place = static_cast<trace::Place>(index);
        const Rect part = bar.cut_left(std::max(room * layout::fraction(held, scale), sliver), 1);
        ui.box(part, {colour_of_place(ui.colours(), place), {}, std::min(part.w / 3, 3.F)});
        const text::Words name = words::places.at(index);
        if (part.h > 20 && ui.width(Font::strong, name) + 12 < part.w) {
            ui.label(part, name, Font::strong, ui.colours().panel, layout::Align::centre);
        }
        if (ui.hovers(part)) {
            ui.hint({words::report_view::amount_in(name, amount_of(held)),
                     text::about::place(place, trace::Load{}).body});
        }
    }
}

void draw_cell(widgets::Ui& ui, Rect rect, std::string_view words, Font font, layout::Colour colour,
               layout::Align align) {
    const std::string shown = ui.excerpt(words, font, rect.w);
    ui.label(rect, shown, font, colour, align);
    if (shown != words && ui.hovers(rect)) {
        ui.hint({.body = std::string(words)});
    }
}

}  // namespace highwater::panels
