#include "visualizer/panels/plot_painter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "visualizer/panels/timeline_panel.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"
#include "visualizer/text/timeline_words.hpp"

namespace highwater::panels {

using layout::Align;
using layout::Band;
using layout::Colour;
using layout::Font;
using layout::Rect;
using playback::Extent;

PlotPainter::PlotPainter(const widgets::Canvas& canvas, Rect plot, std::vector<Curve> curves)
    : canvas_(canvas), plot_(plot), curves_(std::move(curves)) {
    for (const Curve& curve : curves_) {
        for (const Band& band : curve) {
            peak_ = std::max(peak_, band.pending.most);
            high_mark_ = std::max(high_mark_, band.marks.value_or(playback::Marks{}).high);
        }
    }
    const auto first_marks = [](const Curve& curve) {
        const auto band = std::ranges::find_if(curve, [](auto& it) { return bool(it.marks); });
        return band != curve.end() ? band->marks : std::nullopt;
    };
    const std::optional<playback::Marks> marks = first_marks(curves_.front());
    // Against marks that it never comes near, the curve would lie flat. One run's marks would
    // mislead beside a run that has others.
    shows_marks_ =
        (peak_ == 0 || peak_ > high_mark_ / 8) && marks && marks == first_marks(curves_.back());
    if (shows_marks_) {
        const std::int64_t room = std::numeric_limits<std::int64_t>::max() - high_mark_;
        peak_ = std::max(peak_, high_mark_ + std::min(high_mark_ / 8, room));
    }
}

void PlotPainter::draw(Rect labels) const {
    const layout::Palette& colours = canvas_.colours();
    // With two runs, each shades its own half.
    Rect lanes = plot_;
    for (std::size_t run = 0; run < curves_.size(); ++run) {
        const Rect lane = lanes.cut_top(plot_.h / static_cast<float>(curves_.size()));
        draw_curve(run, lane);
        if (lane.h >= 16) {
            label_spans(
                curves_[run], lane, [](const Extent& it) { return !it.has_count(); },
                words::unknown_span, colours.muted);
        }
    }
    if (curves_.size() == 1) {
        // Marks far below the peak run through the lowest row.
        const bool are_marks_low = shows_marks_ && y_of(high_mark_) > plot_.bottom() - 19;
        const Rect row{plot_.x, are_marks_low ? y_of(high_mark_) - 16 : plot_.bottom() - 19,
                       plot_.w, 16};
        label_spans(
            curves_.front(), row, [](const Extent& it) { return it.has_count() && it.unwritable; },
            words::unwritable, colours.bad);
        label_spans(
            curves_.front(), row,
            [](const Extent& it) {
                return it.has_count() && it.lacks_writability && !it.unwritable;
            },
            words::unknown_writability, colours.muted);
    }
    if (shows_marks_) {
        draw_marks(labels);
    } else if (peak_ > 0) {
        canvas_.label(labels.cut_top(15), text::compact(peak_), Font::small, colours.muted,
                      Align::right);
    }
}

void PlotPainter::draw_name(float playhead) const {
    constexpr float height = 13;
    const Curve& bands = curves_.front();
    const auto band =
        std::ranges::find_if(bands, [](const Band& it) { return it.marks.has_value(); });
    // Beside the peak's figure, it would read as that figure's unit.
    float top = plot_.y + (shows_marks_ ? 2.F : 17.F);
    if (shows_marks_ && band != bands.end()) {
        const playback::Marks marks = band->marks.value_or(playback::Marks{});
        for (const std::int64_t mark : {marks.high, marks.low}) {
            top = y_of(mark) < top + height && y_of(mark) >= top ? y_of(mark) + 1 : top;
        }
    }
    const text::Words name = curves_.size() == 2 ? words::plot_name_of_two : words::plot_name;
    const Rect place{plot_.x + 6, top, canvas_.width(Font::small, name) + 1, height};
    const auto is_in_the_way = [&](const Band& it) {
        return columns_of(it, 0, 0).x < place.right() && y_of(it.pending.most) < place.bottom();
    };
    const auto crosses = [&](const Curve& curve) {
        return std::ranges::any_of(curve, is_in_the_way);
    };
    if (playhead > place.right() + 4 && place.bottom() <= plot_.bottom() - 17 &&
        place.w < plot_.w / 3 && std::ranges::none_of(curves_, crosses)) {
        canvas_.label(place, name, Font::small, canvas_.colours().muted);
    }
}

float PlotPainter::y_of(std::int64_t bytes) const {
    return std::round(plot_.bottom() - 1 - (plot_.h - 6) * layout::fraction(bytes, peak_));
}

Rect PlotPainter::columns_of(const Band& band, float top, float bottom) const {
    return {plot_.x + static_cast<float>(band.first_column), top, static_cast<float>(band.columns),
            bottom - top};
}

void PlotPainter::draw_curve(std::size_t run, Rect lane) const {
    const layout::Palette& colours = canvas_.colours();
    const Colour colour = colour_of_run(colours, run);
    // The first of two lines is thicker, so that it shows beside the second.
    const float half = curves_.size() == 2 && run == 0 ? 2 : 1;
    for (const Band& band : curves_[run]) {
        const Extent& pending = band.pending;
        const Rect shade = columns_of(band, lane.y, lane.bottom());
        if (pending.unwritable) {
            canvas_.fill(shade, colours.bad.faded(0.11F));
        } else if (pending.lacks_writability || !pending.has_count()) {
            canvas_.fill(shade, colours.muted.faded(pending.has_count() ? 0.08F : 0.16F));
        }
        if (!pending.has_count()) {
            continue;
        }
        const float top = y_of(pending.most);
        const float bottom = y_of(pending.least);
        canvas_.fill(
            columns_of(band, bottom, plot_.bottom()),
            (pending.unwritable && curves_.size() == 1 ? colours.bad : colour).faded(0.14F));
        canvas_.fill(
            columns_of(band, top - half, bottom + 1).inset(top == bottom ? 0 : -0.5F * half, 0),
            colour);
    }
}

void PlotPainter::draw_marks(Rect labels) const {
    const Colour colour = canvas_.colours().muted;
    const Curve& bands = curves_.front();
    std::optional<playback::Marks> earliest;
    for (auto first = bands.begin(); first != bands.end();) {
        const std::optional<playback::Marks> marks = first->marks;
        const auto end =
            std::find_if(first, bands.end(), [&](auto& band) { return band.marks != marks; });
        if (marks) {
            earliest = earliest.value_or(*marks);
            for (const std::int64_t mark : {marks->low, marks->high}) {
                canvas_.dashed_line({columns_of(*first, 0, 0).x, y_of(mark)},
                                    {columns_of(*(end - 1), 0, 0).right(), y_of(mark)}, colour);
            }
        }
        first = end;
    }
    if (earliest) {
        constexpr float row = 15;
        const float low =
            std::max(std::min(y_of(earliest->low) - row / 2, plot_.bottom() - 8), plot_.y + row);
        const float high = std::min(y_of(earliest->high) - row / 2, low - row);
        canvas_.label({labels.x, high, labels.w, row}, words::high, Font::small, colour,
                      Align::right);
        canvas_.label({labels.x, low, labels.w, row}, words::low, Font::small, colour,
                      Align::right);
    }
}

void PlotPainter::label_spans(const Curve& curve, Rect row, bool (*test)(const Extent&),
                              std::string_view words, Colour colour) const {
    const auto passes = [test](const Band& band) { return test(band.pending); };
    const float needed = canvas_.width(Font::small, words) + 12;
    for (auto first = std::ranges::find_if(curve, passes); first != curve.end();) {
        const auto end = std::find_if_not(first, curve.end(), passes);
        Rect span = columns_of(*first, row.y, row.bottom());
        span.w = columns_of(*(end - 1), 0, 0).right() - span.x;
        if (span.w >= needed) {
            // In the middle, since the curve is still climbing at the start of a span.
            canvas_.label(span, words, Font::small, colour, Align::centre);
        }
        first = std::find_if(end, curve.end(), passes);
    }
}

}  // namespace highwater::panels
