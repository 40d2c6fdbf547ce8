#include "visualizer/screens/reference_view.hpp"

#include <utility>

#include "visualizer/panels/scrolling.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {

namespace keys = text::keys;

void ReferenceView::draw_heading(widgets::Ui& ui, Rect row, Host& host) const {
    if (widgets::button(ui, row.cut_right(76, 8), words::copy_path,
                        {.key = keys::copy_path, .font = Font::small})) {
        ui.copy(reference_.file);
        host.tell(words::copied_path(reference_.file.string()));
    }
    ui.label(row, ui.excerpt(reference_.name, Font::code, row.w), Font::code, ui.colours().muted,
             Align::right);
}

void ReferenceView::draw(widgets::Ui& ui, Rect area, panels::Prose& prose,
                         panels::SourcePanel& source) {
    const std::optional<panels::Substitute> folded = source.substitute_for(reference_.name);
    // Each file has an area of its own, which keeps its place while the reader is away.
    ui.scrolled(reference_.name.c_str(), area, [&](Rect column) {
        panels::scroll_by_any_key(ui, area.h);
        widgets::Flow flow = prose.flow(column);
        if (folded) {
            if (panels::draw_note(ui, flow.take(24, 8), *folded)) {
                source.unfold(reference_.name);
            }
            prose.draw_snippet(flow, folded->text, "cpp");
        } else {
            draw_blocks(ui, flow, prose, area.y);
        }
        return flow.height();
    });
}

void ReferenceView::draw_blocks(widgets::Ui& ui, widgets::Flow& flow, panels::Prose& prose,
                                float top) {
    for (std::size_t index = 0; index < reference_.blocks.size(); ++index) {
        if (index == reference_.first_block && std::exchange(is_new_, false)) {
            ui.scroll_by(flow.take(0).y - top);
        }
        prose.draw(flow, reference_.blocks[index]);
    }
}

}  // namespace highwater::screens
