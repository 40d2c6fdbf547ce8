#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

/// A card for each system call so far, with the messages that it took: the order on the wire, and
/// its price.
class WirePart : StagePart {
public:
    explicit WirePart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        auto [heading, body] = panel(area, words::wire_part);
        const auto& all = history().calls;
        const std::span calls(all.begin(), std::ranges::upper_bound(all, view_.cursor.position(),
                                                                    {}, &Digest::Call::position));
        if (calls.empty()) {
            remark("no calls", body,
                   snapshot_.lacks_events ? words::no_call_recorded : words::no_call_yet);
            return;
        }
        pen("call count")
            .label(heading, words::calls_took(std::ssize(calls), calls.back().taken_so_far),
                   Font::strong, colours_.text, Align::right);

        // The cards are as wide as they can be if all that are to come are to fit.
        constexpr float height = 54;
        const auto rows =
            std::max(static_cast<std::size_t>((body.h + gap) / (height + gap)), std::size_t{1});
        const std::size_t most_columns =
            static_cast<std::size_t>((body.w + gap) / (narrowest + gap));
        const std::size_t few_columns =
            std::max(static_cast<std::size_t>(body.w / 136), std::size_t{1});
        const std::size_t columns =
            std::min(std::max((all.size() + rows - 1) / rows, few_columns), most_columns);
        const float each = (body.w + gap) / static_cast<float>(columns) - gap;
        const std::size_t used_rows = std::min(rows, (all.size() + columns - 1) / columns);
        body = body.centred(body.w, static_cast<float>(used_rows) * (height + gap) - gap);

        const std::size_t hidden =
            calls.size() > rows * columns ? calls.size() - rows * columns + 1 : 0;
        std::size_t cell = 0;
        const auto next_place = [&] {
            const std::size_t row = cell / columns;
            return Rect{body.x + static_cast<float>(cell++ % columns) * (each + gap),
                        body.y + static_cast<float>(row) * (height + gap), each, height};
        };
        if (hidden > 0) {
            add_earlier(hidden, next_place());
        }
        for (const Digest::Call& call : calls.subspan(hidden)) {
            add_call(call.position, next_place());
        }
    }

private:
    static constexpr float gap = 5;
    static constexpr float narrowest = 70;

    void add_earlier(std::size_t count, Rect rect) const {
        Pen fold = pen("earlier calls");
        fold.dashed_box(rect, {}, colours_.border);
        Rect lines = rect.centred(rect.w, 32);
        fold.label(lines.cut_top(16), text::compact(static_cast<std::int64_t>(count)),
                   Font::caption, colours_.text);
        fold.label(lines, words::earlier, Font::small, colours_.muted);
    }

    /// The first and the last whose entries learn of the call, before the next one is made.
    [[nodiscard]] std::array<trace::Id, 2> messages_of(std::size_t call) const {
        constexpr std::size_t furthest_look = 20'000;
        std::array<trace::Id, 2> ends{};
        std::int64_t left = system_call_of(*view_.cursor.run().event_at(call)).value().taken;
        const std::size_t end = std::min(view_.cursor.run().size(), call + furthest_look);
        for (std::size_t position = call + 1; position <= end && left > 0; ++position) {
            const trace::Event& event = *view_.cursor.run().event_at(position);
            if (event.channel != view_.channel) {
                continue;
            }
            if (system_call_of(event)) {
                break;
            }
            if (const auto progress = as<trace::EventKind::entry_progressed>(event)) {
                ends = {ends[0] != 0 ? ends[0] : event.message, event.message};
                left -= progress->new_value - progress->old_value;
            }
        }
        return ends;
    }

    void add_call(std::size_t position, Rect rect) const {
        const trace::SystemCall call =
            system_call_of(*view_.cursor.run().event_at(position)).value();
        const auto [first, last] = messages_of(position);
        const Colour colour = call.taken > 0 ? colours_.good : colours_.bad;
        Pen card = pen("system call", static_cast<std::int64_t>(position));
        card.box(rect, card_style(colour, first == last ? first : 0,
                                  position == view_.cursor.position()));
        card.explain(rect, text::about::system_call(call), first == last ? first : 0);

        std::string title = first == last ? text::message_name(first) : words::from_to(first, last);
        if (call.taken <= 0) {
            title = call.taken < 0 ? words::call_error : words::socket_full;
        } else if (first == 0) {
            title = words::a_call;
        }
        Rect lines = rect.centred(rect.w - 4, 48);
        const bool is_large = width(Font::strong, title) <= lines.w;
        card.label_to_fit(lines.cut_top(18), {title, call.taken > 0 ? words::a_call : words::full},
                          is_large ? Font::strong : Font::caption, colours_.text);
        const std::int64_t taken = std::max<std::int64_t>(call.taken, 0);
        const std::string bytes = words::size(text::grouped(taken));
        card.label_to_fit(lines.cut_top(15),
                          {taken < call.offered ? words::taken_of(taken, call.offered) : bytes,
                           bytes, words::size(text::compact(taken))},
                          Font::small, colours_.text);
        card.label_to_fit(lines,
                          {call.is_file ? say(words::file_call) : words::slices(call.slices), ""},
                          Font::small, colours_.muted);
    }
};

}  // namespace

void lay_out_wire(const StagePart& part, Rect area) { WirePart(part).lay_out(area); }

}  // namespace highwater::layout
