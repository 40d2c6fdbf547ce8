#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <string>

#include "visualizer/base/strings.hpp"
#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

/// The handlers from tail to head, the way that a write goes.
class PipelinePart : StagePart {
public:
    explicit PipelinePart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        auto [heading, body] = panel(area, words::pipeline, 84);
        Rect row = body.centred(body.w, std::clamp(body.h - 8, 40.F, 76.F));
        const auto& handlers = channel_.handlers;
        if (handlers.empty()) {
            remark("no handlers", row,
                   knows(trace::Aspect::pipeline) ? words::no_handlers : words::unknown);
            return;
        }
        if (!trail_.empty()) {
            pen("trail").label(heading.cut_right(heading.w - 50),
                               words::path_of(text::message_name(traveller_)), Font::small,
                               colours_.muted, Align::right);
        }

        // A pipeline too long to fit shows the stretch around the handler at work.
        const auto total = std::ssize(handlers);
        const auto count = std::clamp<std::ptrdiff_t>(
            static_cast<std::ptrdiff_t>((row.w + 18) / (narrowest_box() + 18)), 1, total);
        const auto at_work = std::find_if(handlers.rbegin(), handlers.rend(),
                                          [&](const auto& handler) { return is_called(handler); });
        const auto first = std::clamp<std::ptrdiff_t>(
            at_work == handlers.rend() ? 0 : at_work - handlers.rbegin() - count / 2, 0,
            total - count);
        if (count < total) {
            pen("more handlers")
                .label({heading.x, heading.y, 50, heading.h},
                       words::more(text::compact(total - count)), Font::small, colours_.muted,
                       Align::left);
        }

        const auto boxes = static_cast<float>(count);
        const float gap = row.w / boxes > std::max(170.F, narrowest_box() + 52) ? 52 : 18;
        const float each = std::min((row.w + gap) / boxes - gap, widest_box);
        const float used = boxes * (each + gap) - gap;
        row.x = std::max(row.x, area.centre().x - used / 2);
        for (std::ptrdiff_t index = first; index < first + count; ++index) {
            const trace::HandlerState& handler = handlers.rbegin()[index];
            const Rect rect = row.cut_left(each, gap);
            add_handler(handler, rect);
            if (index > first) {
                const auto footprint = trail_.find(handler.id);
                const bool is_travelled =
                    trail_.empty() ||
                    (footprint != trail_.end() && footprint->second.words != words::starts_here);
                pen("handler link", handler.id)
                    .arrow(rect.mid_left() - Point{gap, 0}, rect.mid_left(),
                           is_travelled ? colours_.muted : colours_.border);
            }
        }
    }

private:
    static constexpr float widest_box = 150;

    struct Footprint {
        std::string words;
        Colour colour;
    };

    [[nodiscard]] float narrowest_box() const {
        float least = 74;
        for (const trace::HandlerState& handler : channel_.handlers) {
            least = std::max(least, width(Font::small, names_[handler.name]) + 6);
        }
        return std::min(least, widest_box);
    }

    [[nodiscard]] bool is_called(const trace::HandlerState& handler) const {
        return call_ != nullptr && call_->channel == view_.channel && call_->subject == handler.id;
    }

    /// What is worth saying of a handler that is not at work.
    [[nodiscard]] std::optional<Footprint> note_on(const trace::HandlerState& handler) const {
        if (is_called(handler) && call_->kind == trace::EventKind::handler_skipped) {
            return Footprint{say(words::skipped), colours_.muted};
        }
        if (handler.holds && handler.holds->messages > 0) {
            return Footprint{words::holds_messages(text::compact(handler.holds->messages)),
                             colours_.handler};
        }
        if (const auto footprint = trail_.find(handler.id); footprint != trail_.end()) {
            return footprint->second;
        }
        if (handler.executor != 0 && handler.executor != channel_.loop) {
            return Footprint{words::on_executor(names_[handler.executor]), colours_.muted};
        }
        return std::nullopt;
    }

    void add_handler(const trace::HandlerState& handler, Rect rect) const {
        // What became of a write stays in sight while a flush goes on behind it.
        const std::optional<Footprint> note = note_on(handler);
        const bool active =
            is_called(handler) && call_->kind == trace::EventKind::handler_entered &&
            (call_ == &event_ || trail_.empty() || (note && note->words == words::has_it));
        Colour outline = note && note->colour != colours_.muted ? note->colour : colours_.border;
        if (active) {
            outline = follows(call_->message) ? colours_.followed : colours_.text;
        }
        Pen box = pen("handler", handler.id);
        box.box(rect, {colours_.well, outline, 6, active ? 2.F : 1});
        box.explain(rect, text::about::handler(handler, channel_, names_));

        const std::int64_t flushes =
            rect.h > 60 && are_flushes_merged_ ? flushes_of(handler.id) : 0;
        Rect lines =
            rect.centred(rect.w - 6, (active || note ? 34.F : 18.F) + (flushes > 0 ? 17.F : 0.F));
        if (flushes > 0) {
            pen("flushes", handler.id)
                .label_to_fit(lines.cut_bottom(16), {words::flushes_got(flushes), ""}, Font::small,
                              colours_.text);
        }
        const std::string& name = names_[handler.name];
        box.label(lines.cut_top(18), name,
                  width(Font::body, name) <= lines.w ? Font::body : Font::small, colours_.text);
        if (active) {
            add_operation(lines);
        } else if (note) {
            box.label_to_fit(lines, {note->words, before(note->words, " "), ""}, Font::small,
                             note->colour);
        }
    }

    /// It keeps its identity from one handler to the next, and so is seen to travel.
    void add_operation(Rect rect) const {
        const auto operation = operation_of(*call_).value();
        const std::string name(text::operation_name(operation));
        const bool is_write = operation == trace::Operation::write && call_->message != 0;
        pen("operation", static_cast<int>(operation))
            .label_to_fit(rect,
                          {is_write ? name + " " + text::message_name(call_->message) : name,
                           is_outbound(operation) ? name : say(words::event)},
                          Font::small, colours_.unflushed);
    }

    /// The followed message; or else that of the call; or else the latest to be written, unless one
    /// has lately ended on its way.
    [[nodiscard]] trace::Id latest_write() const {
        if (view_.followed != 0 || (call_ != nullptr && call_->message != 0)) {
            return view_.followed != 0 ? view_.followed : call_->message;
        }
        // In the whole stage, the pipeline has no room to keep a trail; and flushes are a story of
        // their own.
        if (view_.parts.contains(text::Part::socket) || are_flushes_merged_) {
            return 0;
        }
        const auto& writes = history().writes;
        const auto later =
            std::ranges::upper_bound(writes, view_.cursor.position(), {}, &Digest::Write::called);
        constexpr std::ptrdiff_t furthest_look = 16;
        for (const Digest::Write& write : std::ranges::subrange(writes.begin(), later) |
                                              std::views::reverse |
                                              std::views::take(furthest_look)) {
            if (write.recycled == 0 && write.done != 0 && write.done <= view_.cursor.position()) {
                return write.message;
            }
        }
        return later != writes.begin() ? (later - 1)->message : 0;
    }

    [[nodiscard]] std::int64_t flushes_of(trace::Id handler) const {
        const auto calls = history().flushes.find(handler);
        return calls == history().flushes.end()
                   ? 0
                   : std::ranges::upper_bound(calls->second, view_.cursor.position()) -
                         calls->second.begin();
    }

    /// Beside the system calls, it explains them that one handler gets fewer than another.
    [[nodiscard]] bool has_unequal_flushes() const {
        if (!view_.parts.contains(text::Part::wire)) {
            return false;
        }
        const auto calls = history().flushes | std::views::values;
        return std::ranges::adjacent_find(calls, std::not_equal_to(), &playback::Positions::size) !=
               calls.end();
    }

    /// A write goes first to the neighbour of the handler that made it.
    void mark_start(std::map<trace::Id, Footprint>& trail, trace::Id first) const {
        const auto& handlers = channel_.handlers;
        const auto found = std::ranges::find(handlers, first, &trace::HandlerState::id);
        if (found != handlers.end() && found + 1 != handlers.end()) {
            trail[(found + 1)->id] = {say(words::starts_here), colours_.task};
        }
    }

    /// Of the handler that has the write when the event happens.
    [[nodiscard]] Footprint after(const trace::Event& event, Footprint so_far) const {
        using enum trace::EventKind;
        if (const auto encoded = as<message_encoded>(event)) {
            return {words::encodes(text::compact(encoded->bytes)), colours_.good};
        }
        if (event.kind == message_copied) {
            return {say(words::copies), colours_.flushed};
        }
        if (const auto done = as<promise_done>(event)) {
            return names_[done->outcome] == "ok" ? Footprint{say(words::ends_it), colours_.good}
                                                 : Footprint{say(words::fails_it), colours_.bad};
        }
        if (event.kind == entry_created && so_far.words == words::has_it) {
            so_far.words = words::to_the_list;
        }
        return so_far;
    }

    /// What each handler has done with the traveller so far.
    [[nodiscard]] std::map<trace::Id, Footprint> follow_trail() const {
        using enum trace::EventKind;
        std::map<trace::Id, Footprint> trail;
        trace::Id last = 0;
        const playback::Run& run = view_.cursor.run();
        for (const std::size_t position : run.journey_of(traveller_)) {
            const trace::Event& event = *run.event_at(position);
            if (position > view_.cursor.position() || event.channel != view_.channel) {
                break;
            }
            if (operation_of(event) == trace::Operation::write) {
                if (trail.empty()) {
                    mark_start(trail, event.subject);
                }
                if (event.kind == handler_skipped) {
                    trail[event.subject] = {say(words::skipped), colours_.muted};
                    continue;
                }
                if (last != 0 && trail[last].words == words::has_it) {
                    trail[last].words = words::passes_on;
                }
                last = event.subject;
                trail[last] = {say(words::has_it), colours_.unflushed};
            } else if (last != 0) {
                trail[last] = after(event, trail[last]);
            }
            if (event.kind == entry_created || event.kind == promise_done) {
                break;
            }
        }
        return trail;
    }

    const trace::Event* call_ = view_.cursor.handler_call();
    bool are_flushes_merged_ = has_unequal_flushes();
    trace::Id traveller_ = latest_write();
    std::map<trace::Id, Footprint> trail_ = follow_trail();
};

}  // namespace

void lay_out_pipeline(const StagePart& part, Rect area) { PipelinePart(part).lay_out(area); }

}  // namespace highwater::layout
