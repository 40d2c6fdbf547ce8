#include <algorithm>
#include <array>
#include <ranges>

#include "visualizer/layout/list_part.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using enum trace::EventKind;

std::string_view name_of(const Tag& tag) {
    return words::pointer_names.at(static_cast<std::size_t>(tag.pointer));
}

/// Pushes tags apart, and into the row, keeping their order.
void spread(std::array<Tag, 3>& tags, Rect row) {
    constexpr float gap = 6;
    float edge = row.x;
    for (Tag& tag : tags) {
        tag.rect.x = std::max(tag.rect.x, edge);
        edge = tag.rect.right() + gap;
    }
    edge = row.right();
    for (Tag& tag : std::views::reverse(tags)) {
        tag.rect.x = std::min(tag.rect.x, edge - tag.rect.w);
        edge = tag.rect.x - gap;
    }
}

}  // namespace

void ListPart::add_link(const Slot& slot) const {
    const trace::EntryState& entry = channel_.entries[slot.last()];
    const Slot* target = slot_of(entry.next);
    const bool is_last = &slot == &slots_.back();
    const bool just_set = just(entry_next_set) && event_.subject == entry.id;
    const Colour colour = just_set ? colours_.text : colours_.muted;
    const Point start = slot.rect.mid_right();

    Pen link = pen("link", entry.id);
    if (target == &slot + 1) {
        link.arrow(start, target->rect.mid_left(), colour);
    } else if (target != nullptr) {
        // No sound list has a link that skips an entry or goes back.
        link.arrow(slot.rect.mid_bottom() + Point{16, 0}, target->rect.mid_bottom() - Point{16, 0},
                   colours_.bad, 20);
    } else if (is_last) {
        const Colour end = entry.next == 0 ? colours_.muted : colours_.bad;
        link.arrow(start, start + Point{18, 0}, end);
        link.label({start.x + 21, start.y - 9, 40, 18},
                   entry.next == 0 ? words::null : words::freed, Font::code, end, Align::left);
    } else {
        // There is no room for a word between two cards, so the link ends in a bar.
        const Colour end = entry.next == 0 ? colours_.muted : colours_.bad;
        link.line(start, start + Point{8, 0}, end, 1.5F);
        link.line(start + Point{8, -6}, start + Point{8, 6}, end, 1.5F);
    }
}

void ListPart::add_pointers(Rect row, float cards_top) const {
    using text::Pointer;
    std::array<Tag, 3> tags{{
        {Pointer::flushed, channel_.flushed_entry, just(flushed_entry_set), colours_.flushed},
        {Pointer::unflushed, channel_.unflushed_entry, just(unflushed_entry_set),
         colours_.unflushed},
        {Pointer::tail, channel_.tail_entry, just(tail_entry_set), colours_.text},
    }};
    for (Tag& tag : tags) {
        tag.slot = slot_of(tag.target);
        // One that leads nowhere is pushed along by the one before it.
        const float centre = tag.slot != nullptr ? tag.slot->rect.centre().x : row.x;
        const float wide = width(Font::code, name_of(tag)) + 18;
        tag.rect = {centre - wide / 2, row.y, wide, row.h};
    }
    spread(tags, row);
    for (const Tag& tag : tags) {
        add_pointer(tag, cards_top);
    }
}

void ListPart::add_pointer(const Tag& tag, float cards_top) const {
    // What a pointer leads to may be an entry that the trace does not list.
    const bool is_unknown = !knows_every_entry() && tag.slot == nullptr;
    const bool dangles = tag.target != 0 && tag.slot == nullptr && !is_unknown;
    const Colour colour = dangles && !channel_.detached ? colours_.bad : tag.colour;
    const std::string target = is_unknown ? say(words::unknown) : names_.entry(tag.target);
    Pen pointer = pen("pointer", static_cast<std::int64_t>(tag.pointer));
    pointer.box(tag.rect, {tag.just_set ? colours_.tint(colour) : colours_.well,
                           colour.faded(tag.target != 0 || tag.just_set ? 1 : 0.4F), 10,
                           tag.just_set ? 2.F : 1.25F});
    Rect lines = tag.rect.centred(tag.rect.w - 8, 32);
    pointer.label(lines.cut_top(16), name_of(tag), Font::code, colour);
    pointer.label(lines, dangles ? say(words::dangling) : target, Font::code,
                  dangles               ? colour
                  : tag.slot != nullptr ? colours_.text
                                        : colours_.muted);
    pointer.explain(tag.rect, text::about::pointer(tag.pointer, target, dangles));
    if (tag.slot != nullptr) {
        const Rect card = tag.slot->rect.inset(14, 0);
        const Rect foot = tag.rect.inset(14, 0);
        const float from = std::clamp(card.centre().x, foot.x, foot.right());
        const float lean = std::clamp((from - card.centre().x) / 4, -card.w / 2, card.w / 2);
        pointer.arrow({from, foot.bottom()}, {card.centre().x + lean, cards_top - 1}, colour);
    }
}

}  // namespace highwater::layout
