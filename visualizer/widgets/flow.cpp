#include "visualizer/widgets/flow.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "visualizer/base/strings.hpp"
#include "visualizer/layout/lines.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::widgets {
namespace {

Font font_of(const text::Span& span, Font base) {
    const bool is_prose = base == Font::prose;
    if (span.code) {
        return is_prose ? Font::prose_code : Font::code;
    }
    if (span.strong) {
        return is_prose ? Font::prose_strong : base == Font::small ? Font::caption : Font::strong;
    }
    return span.emphasis && is_prose ? Font::prose_italic : base;
}

/// Spans laid end to end, since a word may run across them, as in "`flush`,".
class StyledText {
public:
    explicit StyledText(const text::Text& spans) : spans_(spans), whole_(text::plain(spans)) {}

    [[nodiscard]] std::string_view whole() const { return whole_; }

    /// Calls `visit` with each span's share of `stretch`, which is a view into whole().
    template <typename Visit>
    void for_each_in(std::string_view stretch, Visit visit) const {
        auto offset = static_cast<std::size_t>(stretch.data() - whole_.data());
        for (auto span = spans_.begin(); !stretch.empty(); ++span) {
            const std::size_t skipped = std::min(offset, span->text.size());
            const std::string_view part = stretch.substr(0, span->text.size() - skipped);
            if (!part.empty()) {
                visit(part, *span);
            }
            offset -= skipped;
            stretch.remove_prefix(part.size());
        }
    }

private:
    const text::Text& spans_;
    std::string whole_;
};

}  // namespace

float Flow::height_of(const Canvas& canvas, std::string_view text, Font font, float width) {
    Flow trial(canvas, {.w = width});
    trial.only_measures_ = true;
    trial.text(text, font, {});
    return trial.height();
}

float Flow::height_of(const Canvas& canvas, const text::Text& text, Font font, float width) {
    Flow trial(canvas, {.w = width});
    trial.only_measures_ = true;
    trial.text(text, font, {});
    return trial.height();
}

Rect Flow::take(float height, float gap) {
    const Rect strip{column_.x, y_, column_.w, height};
    y_ += height + gap;
    return strip;
}

void Flow::text(std::string_view text, Font font, Colour colour, float gap) {
    const std::string safe = text::printable(text);
    for (const std::string_view line : split(safe, '\n')) {
        this->text(text::Text{{.text = std::string(line)}}, font, colour);
    }
    y_ += gap;
}

void Flow::text(const text::Text& text, Font font, Colour colour, float gap) {
    const Fonts& fonts = canvas_.fonts();
    const StyledText styled(text);
    const auto measure = [&](std::string_view stretch) {
        float width = 0;
        styled.for_each_in(stretch, [&](std::string_view part, const text::Span& span) {
            width += fonts.width(font_of(span, font), part);
        });
        return width;
    };
    const float pitch = std::round(fonts.line_height(font) * (font == Font::prose ? 1.27F : 1.17F));
    for (const std::string_view line : layout::break_lines(styled.whole(), column_.w, measure)) {
        Rect row = take(pitch);
        const float baseline =
            std::round(row.y + (pitch - fonts.line_height(font)) / 2) + fonts.ascent(font);
        styled.for_each_in(line, [&](std::string_view part, const text::Span& span) {
            const Font own = font_of(span, font);
            const std::string_view inked = layout::without_trailing_spaces(part);
            draw_span({row.cut_left(fonts.width(own, part)).x, baseline - fonts.ascent(own),
                       fonts.width(own, inked), fonts.line_height(own)},
                      inked, span, own, colour);
        });
    }
    y_ += gap;
}

void Flow::draw_span(Rect place, std::string_view part, const text::Span& span, Font font,
                     Colour colour) const {
    if (only_measures_) {
        return;
    }
    if (on_span_ && (span.part || !span.link.empty())) {
        colour = on_span_(place, span, font);
    } else if (span.code) {
        colour = mix(colour, canvas_.colours().flushed, 0.55F);
    }
    canvas_.label(place, part, font, colour);
}

Rect Flow::code(std::string_view code, std::string_view language, float gap, float corner) {
    Rect free;
    card({canvas_.colours().well, canvas_.colours().border}, {10, 8}, [&](Flow& inside) {
        const auto rows = layout::lay_out_code(code, language, canvas_.columns_in(inside.width()));
        const bool is_in_the_way =
            corner > 0 && !rows.empty() &&
            rows.front().columns() > canvas_.columns_in(inside.width() - corner);
        free = inside.take(is_in_the_way ? code_row_height : 0).cut_right(corner).moved({5, -3});
        free.h = code_row_height + 2;
        for (const layout::CodeRow& row : rows) {
            canvas_.code_row(inside.take(code_row_height), row);
        }
    });
    y_ += gap;
    return free;
}

Rect Flow::card(const layout::BoxStyle& style, Point padding,
                const std::function<void(Flow&)>& content) {
    Flow inside = within({column_.x + padding.x, y_ + padding.y, column_.w - 2 * padding.x, 0});
    Rect whole;
    canvas_.layered([&] { content(inside); },
                    [&] {
                        whole = take(inside.height() + 2 * padding.y);
                        canvas_.box(whole, style);
                    });
    return whole;
}

}  // namespace highwater::widgets
