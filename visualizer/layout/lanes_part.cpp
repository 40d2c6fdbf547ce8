#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/layout/beats.hpp"
#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

/// A lane for each thread, with what it has done in order from the left. A bar under a lane is a
/// lock that the thread holds.
class LanesPart : StagePart {
public:
    explicit LanesPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) {
        const auto count = static_cast<float>(std::max<std::size_t>(threads_.size(), 1));
        auto [heading, body] = panel(area, words::lanes_part, 20 + 96 * count);
        pitch_ = (body.h - 20) / count;
        track_ = body;
        track_.cut_top(20);
        const Rect names = track_.cut_left(body.w > 560 ? 112 : 72, 6);

        const std::size_t all = past_.beats.size();
        std::erase_if(past_.beats, [this](const Beat& beat) { return !lane_of(beat.thread); });
        if (constexpr std::size_t most_cards = 60; past_.beats.size() > most_cards) {
            past_.beats.erase(past_.beats.begin(), past_.beats.end() - most_cards);
        }
        for (Beat& beat : past_.beats) {
            if (track_.w < 520 && beat.detail == words::for_a_signal_gone) {
                beat.detail = words::too_late;
            }
        }
        while (!place_beats(1) && !place_beats(0.6F) && leave_one_out()) {
        }
        if (past_.has_earlier || past_.beats.size() < all) {
            pen("left out")
                .label(heading,
                       past_.has_earlier ? say(words::earlier_left_out)
                                         : words::left_out(all - past_.beats.size()),
                       Font::small, colours_.muted, Align::right);
        }

        if (past_.beats.empty()) {
            remark("no beats", heading, words::no_beats);
        }
        add_window();
        for (const trace::NameId thread : threads_) {
            add_lane(thread, {names.x, middle_of(thread) - 18, names.w, 36});
        }
        std::ranges::for_each(past_.beats, [this](const Beat& beat) { add_cause(beat); });
        std::ranges::for_each(past_.locks, [this](const Hold& hold) { add_lock(hold); });
        std::ranges::for_each(past_.beats, [this](const Beat& beat) { add_beat(beat); });
    }

private:
    [[nodiscard]] std::optional<std::size_t> lane_of(trace::NameId thread) const {
        const auto found = std::ranges::find(threads_, thread);
        return found != threads_.end() ? std::optional<std::size_t>(found - threads_.begin())
                                       : std::nullopt;
    }

    [[nodiscard]] float middle_of(trace::NameId thread) const {
        return track_.y + pitch_ * (static_cast<float>(lane_of(thread).value_or(0)) + 0.5F) - 3;
    }

    [[nodiscard]] float card_height() const { return pitch_ > 64 ? 44 : 36; }

    /// Each card starts once a `share` of the one before has gone by, and clear of its own lane's.
    /// Returns whether all fit.
    bool place_beats(float share) {
        places_.clear();
        std::map<trace::NameId, float> ends;
        float start = track_.x + 4;
        float right = start;
        for (const Beat& beat : past_.beats) {
            const float wide = std::min(
                std::max(width(Font::strong, beat.title), width(Font::small, beat.detail)) + 14,
                170.F);
            const Rect rect{std::max(start, ends[beat.thread]),
                            middle_of(beat.thread) - card_height() / 2, wide, card_height()};
            places_[beat.position] = rect;
            // The eye must not doubt on which side of a wait or a lock something happened.
            start = rect.x + (wide + 6) * (beat.is_vital || is_under_a_lock(beat) ? 1 : share);
            ends[beat.thread] = rect.right() + 6;
            right = std::max(right, rect.right());
        }
        return right <= track_.right();
    }

    [[nodiscard]] bool is_under_a_lock(const Beat& beat) const {
        return std::ranges::any_of(past_.locks,
                                   [&](const Hold& hold) { return is_during(beat, hold); });
    }

    [[nodiscard]] static bool is_during(const Beat& beat, const Hold& hold) {
        return beat.thread == hold.thread && beat.position >= hold.from &&
               beat.position <= hold.until.value_or(beat.position);
    }

    /// The oldest goes first, but the story of a wait is kept to the last.
    bool leave_one_out() {
        const auto worth = [this](const Beat& beat) {
            using enum Beat::Kind;
            if (!past_.window || beat.position < past_.window->from) {
                return 0;
            }
            if (beat.is_vital) {
                return beat.kind == call || beat.kind == work ? 4 : 5;
            }
            return &beat == &past_.beats.back()             ? 3
                   : beat.kind == lock || beat.kind == link ? 1
                                                            : 2;
        };
        if (past_.beats.size() < 2) {
            return false;
        }
        past_.beats.erase(std::ranges::min_element(past_.beats, {}, worth));
        return true;
    }

    /// The stretch that the thread's cards take, from one position up to another.
    [[nodiscard]] std::optional<Rect> cards_during(const Hold& hold) const {
        std::optional<Rect> cards;
        for (const Beat& beat : past_.beats) {
            if (is_during(beat, hold)) {
                const Rect& rect = places_.at(beat.position);
                cards = cards.value_or(rect);
                cards->w = rect.right() - cards->x;
            }
        }
        return cards;
    }

    void add_lane(trace::NameId thread, Rect rect) const {
        Pen lane = pen("lane", thread);
        lane.line({track_.x, middle_of(thread)}, {track_.right(), middle_of(thread)},
                  colours_.border);
        if (thread == 0) {
            lane.label(rect.cut_top(19), words::peer, Font::strong, colours_.text, Align::left);
            if (const std::optional<std::int64_t> read = read_by_peer()) {
                lane.label_to_fit(rect, {words::has_read(*read), ""}, Font::small, colours_.muted,
                                  Align::left);
            }
            return;
        }
        const Activity activity = activity_of(thread);
        lane.explain(rect, {names_[thread], activity.words});
        const Rect name = rect.cut_top(19);
        lane.label(name, names_[thread],
                   width(Font::strong, names_[thread]) <= name.w ? Font::strong : Font::small,
                   colours_.text, Align::left);
        const auto queued = std::ssize(snapshot_.executor(thread).queue);
        const bool tells_queue = queued > 0 && !activity.is_stuck;
        lane.label_to_fit(
            rect,
            {tells_queue ? words::with_queued(activity.in_short, queued) : activity.words,
             activity.in_short},
            Font::small, activity.is_stuck ? colours_.bad : colours_.muted, Align::left);
    }

    void add_lock(const Hold& hold) const {
        const std::optional<Rect> cards = cards_during(hold);
        if (!cards) {
            return;
        }
        // It reaches on to where the lock was let go, or to the latest card of any thread.
        float right = cards->right();
        for (const auto& [position, rect] : places_) {
            if (position > hold.from && position < hold.until.value_or(position + 1)) {
                right = std::max(right, rect.right());
            }
        }
        const auto next = std::ranges::find_if(past_.beats, [&](const Beat& beat) {
            return beat.thread == hold.thread && beat.position > hold.until.value_or(beat.position);
        });
        right =
            next != past_.beats.end() ? std::min(right, places_.at(next->position).x - 2) : right;
        const Rect bar{cards->x, cards->bottom() + 2, right - cards->x, pitch_ > 58 ? 14.F : 5.F};
        Pen lock = pen("lock", static_cast<std::int64_t>(hold.from));
        lock.box(bar, {colours_.unflushed, {}, 2.5F});
        lock.label_to_fit(
            bar.inset(3, 0),
            {bar.h > 10 ? words::holds_the_lock : "", bar.h > 10 ? words::lock : "", ""},
            Font::caption, colours_.panel);
        lock.explain(bar.inset(0, -3), text::about::lock(names_[hold.thread]));
    }

    void add_window() const {
        const auto check = past_.window ? places_.find(past_.window->from) : places_.end();
        // A gap that nobody got into is of no interest once it has closed.
        if (check == places_.end() || (past_.window->until && !past_.window->saw_others_act)) {
            return;
        }
        const CheckToWait& window = *past_.window;
        const auto wait = places_.find(window.until.value_or(0));
        const float left = check->second.right() + 1;
        const float right = wait != places_.end() ? wait->second.x - 1 : track_.right();
        const Colour colour = window.missed_signal ? colours_.bad
                              : window.is_locked   ? colours_.good
                                                   : colours_.unflushed;
        const Rect shade{left, track_.y - 2, std::max(right - left, 4.F), track_.h + 2};
        Pen gap = pen("check window");
        gap.box(shade, {colour.faded(0.13F), {}, 4});
        const text::Words words = window.is_locked ? words::check_to_wait_locked
                                  : window.until   ? words::check_to_wait
                                                   : words::since_the_check;
        const float wide = std::min(width(Font::caption, words), track_.w);
        const Rect caption{std::clamp(shade.centre().x - wide / 2, track_.x, track_.right() - wide),
                           track_.y - 20, wide, 17};
        gap.label(caption, words, Font::caption, colour);
        gap.explain(caption, text::about::check_to_wait());
    }

    /// It keeps to the space between the lanes, where it crosses no card.
    void add_cause(const Beat& beat) {
        const auto cause = places_.find(beat.cause);
        if (cause == places_.end()) {
            return;
        }
        const Rect& from = cause->second;
        const Rect& to = places_.at(beat.position);
        // Arrows that run side by side must be told apart.
        const std::size_t level = arrows_++ % 3;
        const float step = std::min((pitch_ - card_height()) / 5, 8.F);
        const float clearance = 6 + step * static_cast<float>(2 - level);
        const Colour colour = std::array{colours_.muted, colours_.task, colours_.text}.at(level);
        const bool from_below = from.y > to.y;
        const float y = from_below ? to.bottom() + clearance : to.y - clearance;
        const Point start{from.centre().x + 8, from.y < to.y ? from.bottom() : from.y};
        const float x = to.centre().x - 8;
        Pen arrow = pen("cause", static_cast<std::int64_t>(beat.position));
        arrow.line(start, {start.x, y}, colour);
        arrow.line({start.x, y}, {x, y}, colour);
        arrow.arrow({x, y}, {x, from_below ? to.bottom() : to.y}, colour);
    }

    void add_beat(const Beat& beat) const {
        // In the order of Beat::Kind.
        const std::array colours{
            colours_.task,  colours_.unflushed, colours_.flushed, colours_.good, colours_.muted,
            colours_.muted, colours_.handler,   colours_.muted,   colours_.good, colours_.muted};
        const Colour colour =
            beat.is_alarming ? colours_.bad : colours.at(static_cast<std::size_t>(beat.kind));
        const Rect rect = places_.at(beat.position);
        Pen card = pen("beat", static_cast<std::int64_t>(beat.position));
        card.box(rect, card_style(colour, beat.message, beat.position == view_.cursor.position()));
        card.explain(rect, {beat.title, beat.detail}, beat.message);
        Rect lines = rect.centred(rect.w - 6, beat.detail.empty() ? 18 : 33);
        card.label(lines.cut_top(18), beat.title,
                   width(Font::strong, beat.title) <= lines.w ? Font::strong : Font::small,
                   colours_.text);
        card.label(lines, beat.detail, Font::small,
                   beat.is_alarming ? colours_.bad : colours_.muted);
    }

    std::vector<trace::NameId> threads_ = lanes_of(view_.cursor.run());
    Beats past_ = beats_until(view_.cursor, view_.channel, *view_.digest);
    std::map<std::size_t, Rect> places_;  // By the beats' positions.
    Rect track_;
    float pitch_ = 0;
    std::size_t arrows_ = 0;
};

}  // namespace

void lay_out_lanes(const StagePart& part, Rect area) { LanesPart(part).lay_out(area); }

}  // namespace highwater::layout
