#include "visualizer/layout/list_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>

#include "highwater/trace/whereabouts.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using text::compact;
using text::grouped;
using enum trace::EventKind;

constexpr float room_for_null = 52;

}  // namespace

std::array<std::string, 2> size_of(const trace::EntryState& entry) {
    const std::int64_t left = entry.total - entry.progress;
    std::string full = words::size(grouped(entry.total));
    std::string brief = words::size(compact(entry.total));
    if (entry.cancelled || (entry.progress > 0 && left <= 0)) {
        full = brief = entry.cancelled ? words::cancelled : words::sent;
    } else if (entry.progress > 0) {
        full = words::left_of(left, entry.total);
        brief = words::left(compact(left));
    } else if (entry.form == trace::MessageForm::file) {
        full = words::file_size(entry.total);
    }
    return {full, brief};
}

void ListPart::lay_out(Rect area) {
    auto [heading, body] = panel(area, words::outbound_buffer, 260);
    const float spare = std::clamp(body.h - 140, 0.F, 120.F);
    body = body.centred(body.w, 140 + spare * 0.72F);
    const Rect pointers = body.cut_top(36 + spare * 0.05F, 18 + spare * 0.27F);
    Rect cards = body.cut_top(58 + spare * 0.3F, 7 + spare * 0.1F);

    if (!knows_every_entry()) {
        add_what_is_missing(heading, cards);
    } else if (channel_.entries.empty()) {
        remark("empty list", cards, channel_.detached ? words::detached_list : words::empty_list);
    }
    cards.cut_right(room_for_null);
    slots_ = fold_into(cards, channel_.entries.size(), most_wanted());
    for (const Slot& slot : slots_) {
        slot.folded ? add_fold(slot) : add_card(slot);
    }
    for (const Slot& slot : slots_) {
        add_link(slot);
    }
    add_pointers(pointers, cards.y);
    if (just(socket_sent) && slot_of(channel_.flushed_entry) != nullptr) {
        add_gathering(body);
    } else {
        add_braces(body);
    }
    if (const auto last = list_.closes_cycle) {
        const trace::EntryState& entry = channel_.entries[*last];
        pen("cycle").label(heading, words::cycle(names_.entry(entry.id), names_.entry(entry.next)),
                           Font::caption, colours_.bad, Align::right);
    } else if (knows_every_entry() && view_.parts.contains(text::Part::socket) &&
               !view_.parts.contains(text::Part::promises)) {
        add_promises(heading);
    } else if (knows_every_entry() && channel_.entries.size() > 1) {
        pen("direction")
            .label_to_fit(heading, {words::oldest_first, ""}, Font::small, colours_.muted,
                          Align::left);
    }
}

bool ListPart::knows_every_entry() const {
    return knows(trace::Aspect::list) && unlisted_entries_of(channel_) == 0;
}

void ListPart::add_what_is_missing(Rect heading, Rect cards) const {
    const std::string missing = knows(trace::Aspect::list)
                                    ? words::unlisted_entries(unlisted_entries_of(channel_))
                                    : say(words::list_unknown);
    if (channel_.entries.empty()) {
        remark("missing entries", cards, missing);
    } else if (!list_.closes_cycle) {
        pen("missing entries")
            .label_to_fit(heading, {missing, words::list_in_part}, Font::small, colours_.muted,
                          Align::right);
    }
}

std::vector<std::size_t> ListPart::most_wanted() const {
    const auto& entries = channel_.entries;
    // Messages mostly keep their order in the list, so a search by halves finds them.
    const auto index_of_message = [&](trace::Id message) -> std::optional<std::size_t> {
        std::size_t low = 0;
        for (std::size_t high = entries.size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            entries[middle].message < message ? low = middle + 1 : high = middle;
        }
        const bool found = low < entries.size() && entries[low].message == message;
        return found ? std::optional(low) : std::nullopt;
    };
    std::vector<std::size_t> wanted;
    for (const auto index :
         {list_.closes_cycle, list_.dangles, index_of_message(view_.followed),
          index_of_message(event_.message), channel_.index_of(channel_.flushed_entry),
          channel_.index_of(channel_.unflushed_entry), channel_.index_of(channel_.tail_entry),
          list_.last_flushed}) {
        if (index) {
            wanted.push_back(*index);
        }
    }
    return wanted;
}

bool ListPart::is_active(const trace::EntryState& entry) const {
    return event_.channel == view_.channel && event_.message != 0 &&
           event_.message == entry.message;
}

const Slot* ListPart::slot_of(trace::Id entry) const {
    const auto index = channel_.index_of(entry);
    return index ? &*std::ranges::lower_bound(slots_, *index, {}, &Slot::last) : nullptr;
}

void ListPart::add_card(const Slot& slot) const {
    const trace::EntryState& entry = channel_.entries[slot.first];
    const Standing standing = list_.standings[slot.first];
    const Colour colour = colour_of(standing);
    Pen card = pen("entry", entry.id, {.entrance = {70, 0}, .exit = {-16, 60}});
    card.box(slot.rect, card_style(colour, entry.message, is_active(entry)));
    card.explain(slot.rect, text::about::entry(entry, standing, channel_.entry_overhead, names_),
                 entry.message);

    Rect inside = slot.rect.inset(slot.rect.w < 100 ? 6 : 11, slot.rect.h < 70 ? 6 : 11);
    const Rect bar = inside.cut_bottom(6, 2);
    Rect top = inside.cut_top(inside.h / 2);
    const std::string name = names_.entry(entry.id);
    const Font font = width(Font::strong, name) <= top.w ? Font::strong : Font::small;
    card.label(top.cut_left(std::min(width(font, name), top.w), 4), name, font, colours_.text,
               Align::left);
    const bool is_counted = !entry.cancelled && view_.parts.contains(text::Part::gauge);
    const std::string overhead = !is_counted ? "" : "+" + compact(channel_.entry_overhead);
    card.label_to_fit(top, {overhead, ""}, Font::code, colours_.muted, Align::right);

    const auto [full, brief] = size_of(entry);
    card.label_to_fit(inside, {full, brief}, Font::small,
                      entry.cancelled ? colours_.bad : colours_.text, Align::left);

    const auto fill = [&](std::int64_t bytes, Colour with) {
        card.box({bar.x, bar.y, bar.w * fraction(bytes, entry.total), bar.h}, {with, {}, 3});
    };
    card.box(bar, {colours_.well, {}, 3});
    fill(entry.accepted, colours_.good.faded(0.45F));
    fill(entry.progress, colours_.good);
}

void ListPart::add_fold(const Slot& slot) const {
    const Standing standing = list_.standings[slot.first];
    const Colour colour =
        standing == list_.standings[slot.last()] ? colour_of(standing) : colours_.muted;
    const auto count = static_cast<std::int64_t>(slot.count);
    Pen stack =
        pen("fold", std::count_if(slots_.data(), &slot, [](auto& other) { return other.folded; }));
    for (const float depth : {6.F, 3.F, 0.F}) {
        stack.box({slot.rect.x + depth, slot.rect.y + 6 - depth, slot.rect.w - 6, slot.rect.h - 6},
                  {colours_.tint(colour), colour.faded(1 - depth / 9), 5});
    }
    stack.stand_for({"entry", channel_.entries[slot.first].id, channel_.entries[slot.last()].id});
    Rect lines = slot.rect.moved({-3, 3}).centred(slot.rect.w - 8, 32);
    stack.label(lines.cut_top(16), compact(count), Font::caption, colours_.text);
    stack.label(lines, words::folded, Font::small, colours_.muted);
    stack.explain(slot.rect, text::about::fold(count, names_.entry(channel_.entries[slot.first].id),
                                               names_.entry(channel_.entries[slot.last()].id)));
}

void ListPart::add_braces(Rect row) const {
    const auto& standings = list_.standings;
    for (auto first = slots_.begin(); first != slots_.end();) {
        const Standing standing = standings[first->first];
        const auto end = std::find_if(first, slots_.end(), [&](const Slot& slot) {
            return standings[slot.first] != standing;
        });
        // A fold may hide where one standing gives way to the next, so the entries are counted.
        const auto from = standings.begin() + static_cast<std::ptrdiff_t>(first->first);
        const auto count =
            std::find_if(from, standings.end(), [&](Standing other) { return other != standing; }) -
            std::find_if(std::reverse_iterator(from), standings.rend(), [&](Standing other) {
                return other != standing;
            }).base();
        const float left = first->rect.x;
        const float right = (end - 1)->rect.right();
        const auto kind = static_cast<std::size_t>(standing);
        const bool has_unlisted =
            standing != Standing::unlinked && trace::unlisted_entries_of(channel_) > 0;
        const std::string brief =
            fmt::format("{}: {}", words::standings.at(kind),
                        has_unlisted ? words::these_and_more(count) : grouped(count));

        Pen brace = pen(words::standings.at(kind),
                        std::count_if(slots_.begin(), first, [&](const Slot& slot) {
                            return standings[slot.first] == standing;
                        }));
        brace.line({left, row.y}, {right, row.y}, colour_of(standing), 2);
        brace.label_to_fit(
            {left - 6, row.y + 4, right - left + 12, 17},
            {fmt::format("{}, {}", brief, remark_on(standing)), brief, words::standings.at(kind)},
            Font::small, colour_of(standing));
        first = end;
    }
}

void ListPart::add_gathering(Rect row) const {
    auto [slices, offered, taken] = as<socket_sent>(event_).value();
    const Slot* first = slot_of(channel_.flushed_entry);
    std::size_t last = first->first;
    for (; last + 1 < channel_.entries.size(); ++last) {
        const trace::EntryState& entry = channel_.entries[last];
        offered -= std::max<std::int64_t>(entry.total - entry.progress, 0);
        if (offered <= 0) {
            break;
        }
    }
    const float right = slot_of(channel_.entries[last].id)->rect.right();

    Pen brace = pen("gathering", 0, {.entrance = {0, -8}, .exit = {0, 30}});
    brace.line({first->rect.x, row.y}, {right, row.y}, colours_.good, 3);
    brace.label_to_fit({first->rect.x, row.y + 4, right - first->rect.x, 17},
                       {words::gathered(slices), words::slices(slices)}, Font::small,
                       colours_.good);
}

void ListPart::add_promises(Rect row) const {
    const playback::Run& run = view_.cursor.run();
    const playback::Positions& all = run.positions_of(playback::Landmark::promise);
    auto done = std::ranges::upper_bound(all, view_.cursor.position());
    const float caption = width(Font::small, words::promises) + 4;
    int shown = 0;
    for (int looks = 0; done != all.begin() && looks < 64 && shown < 4; ++looks) {
        const trace::Event& event = *run.event_at(*--done);
        if (event.channel != view_.channel) {
            continue;
        }
        const std::string& outcome = names_[as<promise_done>(event).value().outcome];
        const std::string words = text::message_name(event.message) + " " + outcome;
        const float chip = width(Font::small, words) + 14;
        if (chip + caption + 4 > row.w) {
            break;
        }
        const Rect rect = row.cut_right(chip, 4).inset(0, 1);
        const Colour colour = outcome == "ok" ? colours_.good : colours_.bad;
        BoxStyle style = card_style(colour, event.message, &event == &event_);
        style.rounding = rect.h / 2;
        Pen promise = pen("promise", static_cast<std::int64_t>(*done), {.entrance = {0, 40}});
        promise.box(rect, style);
        promise.label(rect, words, Font::small, colour);
        promise.explain(rect, text::about::promise(event.message, outcome), event.message);
        ++shown;
    }
    if (shown > 0) {
        pen("promises")
            .label(row.cut_right(caption), words::promises, Font::small, colours_.muted,
                   Align::left);
    }
}

void lay_out_list(const StagePart& part, Rect area) { ListPart(part).lay_out(area); }

}  // namespace highwater::layout
