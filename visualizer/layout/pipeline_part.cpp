
#include <algorithm>
#include <cstddef>
#include <string>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

/// The handlers from tail to head, the way that a write goes.
class PipelinePart : StagePart {
public:
    explicit PipelinePart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        const Rect heading = panel(area, words::pipeline).heading;
        Rect row = Rect{heading.x, area.y, heading.w, area.h}.centred(
            heading.w, std::clamp(area.h - 32, 40.F, 52.F));
        const auto& handlers = channel_.handlers;
        if (handlers.empty()) {
            pen("no handlers").label(row, words::no_handlers, Font::small, colours_.muted);
            return;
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
                .label({area.x + 14, heading.bottom(), heading.x - area.x - 20, 16},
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
                pen("handler link", handler.id)
                    .arrow(rect.mid_left() - Point{gap, 0}, rect.mid_left(), colours_.muted);
            }
        }
    }

private:
    static constexpr float widest_box = 140;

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

    void add_handler(const trace::HandlerState& handler, Rect rect) const {
        const bool skipped = is_called(handler) && call_->kind == trace::EventKind::handler_skipped;
        const bool active = is_called(handler) && !skipped;
        const bool elsewhere = handler.executor != 0 && handler.executor != channel_.loop;
        const Colour outline =
            active && follows(call_->message) ? colours_.followed : colours_.text;

        Pen box = pen("handler", handler.id);
        box.box(rect, {colours_.well, active ? outline : colours_.border, 6, active ? 2.F : 1});
        box.explain(rect, text::about::handler(handler, channel_, names_));
        Rect lines = rect.centred(rect.w - 6, is_called(handler) || elsewhere ? 34 : 18);
        const std::string& name = names_[handler.name];
        box.label(lines.cut_top(18), name,
                  width(Font::body, name) <= lines.w ? Font::body : Font::small,
                  skipped ? colours_.muted : colours_.text);
        if (active) {
            add_operation(lines);
        } else if (skipped || elsewhere) {
            box.label(lines,
                      skipped ? std::string(words::skipped)
                              : words::on_executor(names_[handler.executor]),
                      Font::small, colours_.muted);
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

    const trace::Event* call_ = view_.cursor.handler_call();
};

}  // namespace

void lay_out_pipeline(const StagePart& part, Rect area) { PipelinePart(part).lay_out(area); }

}  // namespace highwater::layout
