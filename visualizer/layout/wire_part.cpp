#include <algorithm>
#include <span>
#include <string>

#include "visualizer/layout/message_names.hpp"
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
        // The cards are as wide as they can be if all that are to come are to fit.
        const auto& all = history().calls;
        const auto few_columns =
            std::max(static_cast<std::size_t>((area.w - 28) / 136), std::size_t{1});
        const std::size_t rows_wanted =
            std::max((all.size() + few_columns - 1) / few_columns, std::size_t{1});
        auto [heading, body] =
            panel(area, words::wire_part, static_cast<float>(rows_wanted) * (tallest + gap) - gap);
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

        const std::size_t rows =
            std::clamp(static_cast<std::size_t>((body.h + gap) / (shortest + gap)), std::size_t{1},
                       rows_wanted);
        const std::size_t most_columns =
            static_cast<std::size_t>((body.w + gap) / (narrowest + gap));
        const std::size_t columns =
            std::min(std::max((all.size() + rows - 1) / rows, few_columns), most_columns);
        const float each = (body.w + gap) / static_cast<float>(columns) - gap;
        const float height = (body.h + gap) / static_cast<float>(rows) - gap;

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
            add_call(call, next_place());
        }
    }

private:
    static constexpr float gap = 5;
    static constexpr float narrowest = 70;
    static constexpr float shortest = 54;
    static constexpr float tallest = 72;

    void add_earlier(std::size_t count, Rect rect) const {
        Pen fold = pen("earlier calls");
        fold.dashed_box(rect, {}, colours_.border);
        Rect lines = rect.centred(rect.w, 32);
        fold.label(lines.cut_top(16), text::compact(static_cast<std::int64_t>(count)),
                   Font::caption, colours_.text);
        fold.label(lines, words::earlier, Font::small, colours_.muted);
    }

    void add_call(const Digest::Call& made, Rect rect) const {
        const trace::SystemCall call =
            system_call_of(*view_.cursor.run().event_at(made.position)).value();
        const trace::Id only_message = made.messages.size() == 1 ? made.messages.front() : 0;
        const Colour colour = call.taken > 0   ? colours_.good
                              : call.taken < 0 ? colours_.bad
                                               : colours_.muted;
        Pen card = pen("system call", static_cast<std::int64_t>(made.position));
        card.box(rect, card_style(colour, only_message, made.position == view_.cursor.position()));
        card.explain(rect, text::about::system_call(call), only_message);

        std::string title =
            made.messages.empty() ? say(words::a_call) : name_of_messages(made.messages);
        if (call.taken <= 0) {
            title = call.taken < 0 ? words::call_error : words::socket_full;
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
        const std::string offer = call.is_file ? say(words::file_call) : words::slices(call.slices);
        card.label_to_fit(
            lines,
            {taken < call.offered && !call.is_file ? words::offered(offer) : offer, offer, ""},
            call.is_file ? Font::caption : Font::small, colours_.text);
    }
};

}  // namespace

void lay_out_wire(const StagePart& part, Rect area) { WirePart(part).lay_out(area); }

}  // namespace highwater::layout
