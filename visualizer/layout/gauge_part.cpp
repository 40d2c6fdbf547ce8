#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using enum trace::EventKind;

/// `pending` as a tank, stacked by where the bytes are, against both marks.
class GaugePart : StagePart {
public:
    explicit GaugePart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        Rect body = panel(area, words::pending).body;
        add_figure(body.cut_top(32, 4));
        writability_badge(body.cut_top(26, 16), channel_);
        if (shows_bits()) {
            add_bits(body.cut_bottom(50, 10));
        }
        add_tank(body);
    }

    void lay_out_lying(Rect area) const {
        auto [heading, body] = panel(area, words::pending, 96);
        writability_badge(heading.cut_right(96).inset(0, 1), channel_);
        if (shows_bits()) {
            add_bits_in_words(body.cut_right(124, 14).centred(124, 54));
        }
        add_counts_so_far(heading);
        const Rect above = body.cut_top(16, 4);
        const Rect below = body.cut_bottom(16, 4);
        const float figure = std::max(width(Font::figure, text::grouped(view_.yardstick.pending)),
                                      width(Font::prose_strong, words::unknown));
        add_figure(body.cut_left(std::min(figure, 132.F), 14));

        Pen tank = pen("tank");
        meter(tank, body, layers_of_pending(), full_scale());
        tank.explain(body, text::about::pending(channel_, list_.pending));
        if (knows(trace::Aspect::marks)) {
            add_upright_mark(words::high, channel_.high_mark, body, above);
            add_upright_mark(words::low, channel_.low_mark, body, below);
        }
    }

private:
    [[nodiscard]] double full_scale() const {
        return view_.yardstick.scale_for(view_.yardstick.pending);
    }

    /// Mostly the word says no more than the badge does.
    [[nodiscard]] bool shows_bits() const {
        if (!knows(trace::Aspect::writability)) {
            return false;
        }
        return view_.parts.contains(text::Part::source) || history().has_user_bits;
    }

    void add_figure(Rect rect) const {
        const bool is_known = knows(trace::Aspect::counter);
        const std::string exact = is_known ? text::grouped(channel_.pending) : say(words::unknown);
        // In a comparison, the larger number must not be the one in smaller type.
        const std::string largest = text::grouped(view_.yardstick.pending);
        const bool fits =
            std::max(width(Font::figure, exact), width(Font::figure, largest)) <= rect.w;
        Pen total = pen("pending");
        total.label(rect, exact, fits && is_known ? Font::figure : Font::prose_strong,
                    is_known ? colours_.text : colours_.muted, Align::left);
        total.explain(rect, text::about::pending(channel_, list_.pending));
    }

    /// Only of a run that has very few.
    void add_counts_so_far(Rect row) const {
        const playback::Positions& changes = history().first_counts;
        if (changes.size() > Digest::most_listed_counts || snapshot_.lacks_events) {
            return;
        }
        std::string counts;
        for (const std::size_t position : changes) {
            if (position <= view_.cursor.position()) {
                const auto change =
                    as<pending_changed>(*view_.cursor.run().event_at(position)).value();
                counts += (counts.empty() ? text::grouped(change.old_value) : "") + " → " +
                          text::grouped(change.new_value);
            }
        }
        if (!counts.empty()) {
            pen("counts").label_to_fit(row, {words::counts_so_far(counts), counts, ""}, Font::body,
                                       colours_.text, Align::left);
        }
    }

    void add_bits_in_words(Rect area) const {
        const std::uint32_t bits = channel_.unwritable_bits;
        const std::uint32_t users = bits & ~1U;
        Pen word = pen("bits");
        word.explain(area, text::about::unwritable_bits(bits));
        word.label(area.cut_top(18), bits != users ? words::marks_bit_set : words::marks_bit_clear,
                   Font::small, bits != users ? colours_.bad : colours_.muted, Align::left);
        word.label(area.cut_top(18),
                   users == 0                   ? say(words::no_user_bit)
                   : std::has_single_bit(users) ? words::user_bit_set(std::countr_zero(users))
                                                : words::user_bits_set(std::popcount(users)),
                   Font::small, users != 0 ? colours_.bad : colours_.muted, Align::left);
        word.label_to_fit(area, {words::unwritable_word(bits), ""}, Font::small, colours_.text,
                          Align::left);
    }

    void add_upright_mark(std::string_view name, std::int64_t bytes, Rect bar, Rect row) const {
        const float x = x_on(bar, bytes, full_scale());
        const std::string label = words::mark_at(name, bytes);
        const float wide = std::min(width(Font::small, label), row.w);
        const Rect place{std::clamp(x - wide / 2, row.x, row.right() - wide), row.y, wide, row.h};
        Pen line = pen(name);
        line.dashed_line({x, bar.y - 3}, {x, bar.bottom() + 3}, colours_.text);
        line.label(place, label, Font::small, colours_.text);
        line.explain(place, name == words::high ? text::about::high_mark(bytes)
                                                : text::about::low_mark(bytes));
    }

    void add_tank(Rect area) const {
        const Rect tank = area.cut_left(area.w - 52, 10);
        Pen frame = pen("tank");
        frame.box(tank, {colours_.well, colours_.border});
        frame.explain(tank, text::about::pending(channel_, list_.pending));

        const Rect inside = tank.inset(2, 2);
        const double scale = full_scale();
        const auto height_of = [&](std::int64_t bytes) {
            return inside.h * fraction(static_cast<double>(bytes), scale);
        };
        const float high = inside.bottom() - height_of(channel_.high_mark);
        const float low = inside.bottom() - height_of(channel_.low_mark);

        // A few bytes must still show, but in several layers they may not outgrow more in one.
        const auto thickness_of = [&](std::int64_t bytes) {
            constexpr float least = 3;
            return std::max(height_of(bytes), least * fraction(bytes, channel_.pending));
        };
        Rect free = inside;
        const auto stack = [&](std::string_view name, std::int64_t bytes, Colour colour) {
            const Rect layer = free.cut_bottom(std::min(thickness_of(bytes), free.h));
            Pen part = pen("layer", static_cast<std::int64_t>(std::hash<std::string_view>{}(name)));
            const float seam = layer.h > 4 ? 1 : 0;
            part.box(
                {layer.x, layer.y + seam, layer.w, bytes > 0 ? std::max(layer.h - seam, 1.F) : 0},
                {colour, {}, 3});
            const Rect place = clear_of(clear_of(layer, high), low);
            part.label_to_fit(place, {place.h >= 16 ? name : "", ""}, Font::caption,
                              colours_.panel);
        };
        for (const auto& [name, bytes, colour] : layers_of_pending()) {
            stack(name, bytes, colour);
        }
        if (!knows(trace::Aspect::marks)) {
            Rect lines = area.moved({5, 0}).centred(area.w + 14, 32);
            Pen none = pen("no marks");
            none.label(lines.cut_top(16), words::marks, Font::small, colours_.muted, Align::left);
            none.label(lines, words::unknown, Font::small, colours_.muted, Align::left);
            return;
        }

        // The two labels keep clear of each other, however close the marks are.
        constexpr float label = 32;
        const float low_top = std::clamp(low - label / 2, tank.y + label, tank.bottom() - label);
        const float high_top = std::clamp(high - label / 2, tank.y, low_top - label);
        const auto mark = [&](std::string_view name, std::int64_t bytes, float y, float top,
                              text::Explanation explanation) {
            Pen line = pen(name);
            line.dashed_line({tank.x - 5, y}, {tank.right() + 5, y}, colours_.text);
            Rect place{area.x, top, area.w + 10, label};
            line.explain(place, std::move(explanation));
            line.label(place.cut_top(16), name, Font::caption, colours_.text, Align::left);
            line.label_to_fit(place, {text::grouped(bytes), text::compact(bytes)}, Font::small,
                              colours_.muted, Align::left);
        };
        mark(words::high, channel_.high_mark, high, high_top,
             text::about::high_mark(channel_.high_mark));
        mark(words::low, channel_.low_mark, low, low_top, text::about::low_mark(channel_.low_mark));
    }

    /// The larger part of `rect` on either side of a horizontal line.
    static Rect clear_of(Rect rect, float y) {
        if (y <= rect.y || y >= rect.bottom()) {
            return rect;
        }
        return y > rect.centre().y ? rect.cut_top(y - rect.y) : rect.cut_bottom(rect.bottom() - y);
    }

    void add_bits(Rect area) const {
        Pen word = pen("bits");
        word.explain(area, text::about::unwritable_bits(channel_.unwritable_bits));
        word.label_to_fit(
            area.cut_top(18, 2),
            {words::unwritable_word(channel_.unwritable_bits), words::unwritable_bits}, Font::small,
            just(unwritable_changed) ? colours_.text : colours_.muted, Align::left);
        const float pitch = std::floor((area.w + 2) / 16);
        for (unsigned bit = 0; bit < 32; ++bit) {
            const bool is_set = (channel_.unwritable_bits >> bit & 1U) != 0;
            const Colour lit = bit == 0 ? colours_.bad : colours_.unflushed;
            word.box({area.x + pitch * static_cast<float>(15 - bit % 16),
                      area.y + (bit < 16 ? 14.F : 0.F), pitch - 2, 11},
                     {is_set ? lit : colours_.border, {}, 1.5F});
        }
    }
};

}  // namespace

void lay_out_gauge(const StagePart& part, Rect area) { GaugePart(part).lay_out(area); }
void lay_out_lying_gauge(const StagePart& part, Rect area) { GaugePart(part).lay_out_lying(area); }

}  // namespace highwater::layout
