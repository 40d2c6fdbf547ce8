#include <algorithm>
#include <cmath>
#include <string>

#include "visualizer/layout/list_part.hpp"
#include "visualizer/layout/send_buffer.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

/// The outbound buffer as a plain queue, for a reader who need not know of its pointers. Writes
/// come in at the left, and the oldest leaves at the right.
class BufferPart : StagePart {
public:
    explicit BufferPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        auto [heading, body] = panel(area, words::buffer_part, tallest_buffer);
        if (knows(trace::Aspect::list)) {
            pen("buffer sum")
                .label_to_fit(
                    heading,
                    {words::entries_waiting(std::ssize(channel_.entries), channel_.unsent),
                     words::entries(std::ssize(channel_.entries)), ""},
                    Font::small, colours_.text, Align::right);
        }
        const Rect captions = body.cut_bottom(20, 6);
        Pen frame = pen("buffer");
        frame.box(body, {colours_.well, colours_.border});
        // It has no limit, so the end at which writes come in is open.
        frame.box(body.inset(-1, -1).cut_left(8), {colours_.panel, {}, 0});
        if (channel_.entries.empty()) {
            remark("empty list", body, knows(trace::Aspect::list) ? words::empty : words::unknown);
        }

        const Rect row{body.x + 8, body.y + 6, body.w - 14, body.h - 12};
        std::vector<std::size_t> wanted;
        if (!channel_.entries.empty()) {
            wanted = {0, channel_.entries.size() - 1};
        }
        std::vector<Slot> slots = fold_into(row, channel_.entries.size(), wanted);
        for (Slot& slot : slots) {
            slot.rect.x = row.x + row.right() - slot.rect.right();
            slot.folded ? add_fold(slot) : add_card(slot);
        }
        add_captions(captions);
    }

    /// The send buffer beside this one, with an arrow across.
    void lay_out_both(Rect area) const {
        constexpr float arrow = 30;
        const Rect own =
            area.cut_left(std::floor(std::min((area.w - arrow) / 2, area.w - arrow - 206)), arrow);
        claim(text::Part::buffer, own);
        claim(text::Part::send_buffer, area);
        lay_out(own);
        lay_out_send_buffer(*this, area);
        const bool is_sending = system_call_of(event_) && event_.channel == view_.channel;
        pen("call arrow")
            .arrow(own.mid_right() + Point{3, 0}, area.mid_left() - Point{3, 0},
                   is_sending ? colours_.good : colours_.muted);
    }

private:
    /// An entry is linked a moment after it is made, and unlinked a moment before it goes.
    [[nodiscard]] Standing standing_at(std::size_t index) const {
        const Standing standing = list_.standings[index];
        if (standing != Standing::unlinked) {
            return standing;
        }
        const trace::EntryState& entry = channel_.entries[index];
        const bool is_leaving = entry.accepted > 0 || entry.counted > 0 || channel_.detached;
        return is_leaving ? Standing::flushed : Standing::unflushed;
    }

    void add_card(const Slot& slot) const {
        const trace::EntryState& entry = channel_.entries[slot.first];
        const Standing standing = standing_at(slot.first);
        const bool is_active = event_.channel == view_.channel && event_.message == entry.message;
        Pen card = pen("entry", entry.id, {.entrance = {-60, 0}, .exit = {70, 0}});
        card.box(slot.rect, card_style(colour_of(standing), entry.message, is_active));
        card.explain(slot.rect,
                     text::about::entry(entry, standing, channel_.entry_overhead, names_),
                     entry.message);
        const std::string note = slot.rect.h >= 54 ? note_on(entry) : "";
        Rect lines = slot.rect.centred(slot.rect.w - 6, note.empty() ? 37 : 53);
        const std::string name = names_.entry(entry.id);
        card.label(lines.cut_top(20), name,
                   width(Font::strong, name) <= lines.w ? Font::strong : Font::small,
                   colours_.text);
        const auto [full, brief] = size_of(entry);
        card.label_to_fit(lines.cut_top(16), {full, brief}, Font::small, colours_.text);
        card.label_to_fit(lines, {note, ""}, Font::small, colours_.muted);
        if (entry.accepted > 0 && slot.rect.h >= 76) {
            Pen progress = pen("progress", entry.id, {.exit = {70, 0}});
            Rect bar = slot.rect.inset(8, 6).cut_bottom(5);
            progress.box(bar, {colours_.well, {}, 2});
            progress.box(bar.cut_left(bar.w * fraction(entry.accepted, entry.total)),
                         {colours_.good, {}, 2});
        }
    }

    /// What ties an entry to the other parts that are shown.
    [[nodiscard]] std::string note_on(const trace::EntryState& entry) const {
        if (view_.parts.contains(text::Part::gauge) || view_.parts.contains(text::Part::bytes)) {
            return entry.counted > 0 ? words::counts(text::grouped(entry.counted)) : "";
        }
        return view_.parts.contains(text::Part::pipeline) ||
                       entry.form == trace::MessageForm::composite
                   ? std::string(text::form_name(entry.form))
                   : "";
    }

    void add_fold(const Slot& slot) const {
        const auto count = static_cast<std::int64_t>(slot.count);
        const trace::Id first = channel_.entries[slot.first].id;
        const trace::Id last = channel_.entries[slot.last()].id;
        const Colour colour = colour_of(standing_at(slot.first));
        Pen stack = pen("fold", slot.first == 0 ? 0 : 1);
        stack.dashed_box(slot.rect, colours_.tint(colour), colour);
        stack.stand_for({"entry", first, last});
        Rect lines = slot.rect.centred(slot.rect.w - 4, 32);
        stack.label(lines.cut_top(16), text::compact(count), Font::caption, colours_.text);
        stack.label(lines, words::folded, Font::small, colours_.muted);
        stack.explain(slot.rect, text::about::fold(count, names_.entry(first), names_.entry(last)));
    }

    /// What the entries wait for. The flushed ones are on the right.
    void add_captions(Rect row) const {
        std::array<std::int64_t, 2> counts{};
        for (std::size_t index = 0; index < list_.standings.size(); ++index) {
            ++counts.at(static_cast<std::size_t>(standing_at(index)));
        }
        if (channel_.entries.empty()) {
            pen("whose").label(row, channel_.detached ? words::writes_fail : words::in_your_process,
                               Font::small, colours_.muted, Align::left);
        }
        const float each = counts[0] > 0 && counts[1] > 0 ? row.w / 2 : row.w;
        for (std::size_t kind = 0; kind < counts.size(); ++kind) {
            if (counts.at(kind) > 0) {
                const std::string count =
                    words::count_of(counts.at(kind), words::standings.at(kind));
                pen(words::standings.at(kind))
                    .label_to_fit(row.cut_right(each),
                                  {count + ", " + say(remark_on(static_cast<Standing>(kind))),
                                   count, words::standings.at(kind)},
                                  Font::small, colour_of(static_cast<Standing>(kind)),
                                  Align::right);
            }
        }
    }
};

}  // namespace

void lay_out_buffer(const StagePart& part, Rect area) { BufferPart(part).lay_out(area); }
void lay_out_both_buffers(const StagePart& part, Rect area) { BufferPart(part).lay_out_both(area); }

}  // namespace highwater::layout
