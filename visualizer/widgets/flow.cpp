#include "visualizer/widgets/flow.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "visualizer/course/strings.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::widgets {
namespace {

Font font_of(const course::Span& span, Font base) {
    const bool is_prose = base == Font::prose;
    if (span.code) {
        return is_prose ? Font::prose_code : Font::code;
    }
    if (span.strong) {
        return is_prose ? Font::prose_strong : base == Font::small ? Font::caption : Font::strong;
    }
    return span.emphasis && is_prose ? Font::prose_italic : base;
}

/// A stretch of one line in one font.
struct Piece {
    std::string text;
    Font font{};
    bool is_code = false;
    float width = 0;
};

using Line = std::vector<Piece>;

/// Breaks spans into lines at spaces. A word may run across spans, as in "`flush`,".
class LineBreaker {
public:
    LineBreaker(const Fonts& fonts, float room) : fonts_(fonts), room_(room) {}

    void add(const course::Span& span, Font font) {
        for (std::string_view rest = span.text; !rest.empty();) {
            const std::size_t space = rest.find(' ');
            const std::string_view part = rest.substr(0, space == rest.npos ? space : space + 1);
            word_.push_back({std::string(part), font, span.code, fonts_.width(font, part)});
            rest.remove_prefix(part.size());
            if (part.ends_with(' ')) {
                place_word();
            }
        }
    }

    std::vector<Line> finish() {
        place_word();
        return std::move(lines_);
    }

private:
    void place_word() {
        float width = 0;
        for (const Piece& piece : word_) {
            width += fonts_.width(piece.font, course::trimmed(piece.text));
        }
        if (used_ > 0 && used_ + width > room_) {
            start_line();
        }
        for (Piece& piece : word_) {
            // Only a word that is longer than a whole line is broken.
            while (used_ + fonts_.width(piece.font, course::trimmed(piece.text)) > room_ + 0.01F) {
                const std::string head(fonts_.fitting(piece.font, piece.text, room_ - used_));
                if (head.empty() && used_ == 0) {
                    break;
                }
                append({head, piece.font, piece.is_code});
                start_line();
                piece.text.erase(0, head.size());
            }
            append(piece);
        }
        word_.clear();
    }

    void append(const Piece& piece) {
        Line& line = lines_.back();
        if (line.empty() || line.back().font != piece.font) {
            line.push_back({.font = piece.font, .is_code = piece.is_code});
        }
        const float width = fonts_.width(piece.font, piece.text);
        line.back().text += piece.text;
        line.back().width += width;
        used_ += width;
    }

    void start_line() {
        lines_.emplace_back();
        used_ = 0;
    }

    const Fonts& fonts_;
    float room_;
    float used_ = 0;
    Line word_;
    std::vector<Line> lines_{1};
};

}  // namespace

float Flow::height_of(const Canvas& canvas, std::string_view text, Font font, float width) {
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
    for (const std::string_view line : course::split(safe, '\n')) {
        this->text(course::Text{{.text = std::string(line)}}, font, colour);
    }
    y_ += gap;
}

void Flow::text(const course::Text& text, Font font, Colour colour, float gap) {
    const Fonts& fonts = canvas_.fonts();
    LineBreaker breaker(fonts, column_.w);
    for (const course::Span& span : text) {
        breaker.add(span, font_of(span, font));
    }
    const float pitch = std::round(fonts.line_height(font) * (font == Font::prose ? 1.27F : 1.17F));
    for (const Line& line : breaker.finish()) {
        Rect row = take(pitch);
        const float baseline =
            std::round(row.y + (pitch - fonts.line_height(font)) / 2) + fonts.ascent(font);
        for (const Piece& piece : line) {
            const Rect place{row.cut_left(piece.width).x, baseline - fonts.ascent(piece.font),
                             piece.width, fonts.line_height(piece.font)};
            const std::string_view inked(piece.text.data(), piece.text.find_last_not_of(' ') + 1);
            if (!only_measures_) {
                canvas_.label(
                    place, inked, piece.font,
                    piece.is_code ? mix(colour, canvas_.colours().flushed, 0.55F) : colour);
            }
        }
    }
    y_ += gap;
}

void Flow::code(std::string_view code, std::string_view language, float gap) {
    card({canvas_.colours().well, canvas_.colours().border}, {10, 8}, [&](Flow& inside) {
        for (const auto& row :
             layout::lay_out_code(code, language, canvas_.columns_in(inside.width()))) {
            canvas_.code_row(inside.take(code_row_height), row);
        }
    });
    y_ += gap;
}

Rect Flow::card(const layout::BoxStyle& style, Point padding,
                const std::function<void(Flow&)>& content) {
    Flow inside(canvas_, {column_.x + padding.x, y_ + padding.y, column_.w - 2 * padding.x, 0});
    Rect whole;
    canvas_.layered([&] { content(inside); },
                    [&] {
                        whole = take(inside.height() + 2 * padding.y);
                        canvas_.box(whole, style);
                    });
    return whole;
}

}  // namespace highwater::widgets
