#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "visualizer/text/blocks.hpp"
#include "visualizer/widgets/flow.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

inline constexpr float block_gap = 12;

/// What the reader has unfolded. It lasts from frame to frame, and no longer than the blocks.
struct OpenFolds {
    std::set<const text::Block*> all;
    const text::Block* newest = nullptr;  ///< Until it has been scrolled into view.
};

/// One frame of Markdown's blocks, whose links and folds open and whose snippets can be copied.
class Prose {
public:
    /// `view` is the part of the screen in which the blocks scroll. The words that are marked with
    /// `lit` light up.
    Prose(widgets::Ui& ui, layout::Rect view, OpenFolds& folds,
          std::optional<text::Part> lit = std::nullopt)
        : ui_(ui), view_(view), folds_(folds), lit_(lit) {}

    /// A flow whose links and marked words answer to the reader.
    [[nodiscard]] widgets::Flow flow(layout::Rect column);

    /// Pictures, predictions and exercises are left to the caller.
    void draw(widgets::Flow& flow, const text::Block& block,
              layout::Font font = layout::Font::prose);
    void draw_snippet(widgets::Flow& flow, std::string_view code, std::string_view language);

    // These are for when all is drawn.
    [[nodiscard]] const std::optional<std::string>& opened_link() const { return opened_link_; }
    /// The part whose word has the mouse or the focus.
    [[nodiscard]] std::optional<text::Part> pointed_part() const { return pointed_; }
    /// Copies the snippet that the reader has asked for, if any, and returns what to tell them.
    [[nodiscard]] std::optional<std::string> copy_snippet();

private:
    void draw_fold(widgets::Flow& flow, const text::Block& fold, layout::Font font);
    /// Returns whether the reader has pressed it.
    bool draw_fold_row(widgets::Flow& flow, const text::Block& fold, layout::Colour accent);

    // Each returns the colour of the letters.
    layout::Colour offer_link(layout::Rect place, const std::string& link, layout::Font font);
    layout::Colour offer_mark(layout::Rect place, const text::Span& span, text::Part part);

    widgets::Ui& ui_;
    layout::Rect view_;
    OpenFolds& folds_;
    std::optional<text::Part> lit_;
    std::optional<text::Part> pointed_;
    const text::Span* latest_mark_ = nullptr;
    const std::string* latest_link_ = nullptr;
    std::optional<std::string> opened_link_;
    std::optional<std::string> clicked_snippet_;
    /// The one that the key copies: the one pointed at, or else the first in sight.
    std::optional<std::string> nearest_snippet_;
};

}  // namespace highwater::panels
