#include "visualizer/layout/folding.hpp"

#include <algorithm>
#include <set>

namespace highwater::layout {
namespace {

constexpr float narrowest_card = 82;
constexpr float squeezed_card = 68;
constexpr float widest_card = 132;
constexpr float fold_width = 50;
constexpr float least_gap = 18;
constexpr float most_gap = 32;

std::vector<Slot> slots_for(const std::set<std::size_t>& cards, std::size_t total) {
    std::vector<Slot> slots;
    std::size_t next = 0;
    const auto fold_up_to = [&](std::size_t end) {
        if (next < end) {
            slots.push_back({.first = next, .count = end - next, .folded = true});
        }
    };
    for (const std::size_t card : cards) {
        fold_up_to(card);
        slots.push_back({.first = card});
        next = card + 1;
    }
    fold_up_to(total);
    return slots;
}

float least_width(const std::vector<Slot>& slots) {
    float width = -least_gap;
    for (const Slot& slot : slots) {
        width += (slot.folded ? fold_width : narrowest_card) + least_gap;
    }
    return width;
}

}  // namespace

std::vector<Slot> fold_into(Rect row, std::size_t total, std::vector<std::size_t> wanted) {
    const auto fitting = [&](float card) {
        return static_cast<std::size_t>((row.w + least_gap) / (card + least_gap));
    };
    // Cards are squeezed if that saves folding any.
    const std::size_t most_cards =
        total <= fitting(squeezed_card) ? total : fitting(narrowest_card);
    for (std::size_t index = 0; index < std::min(total, most_cards); ++index) {
        wanted.push_back(index);
    }
    std::set<std::size_t> cards;
    for (const std::size_t index : wanted) {
        const bool is_new = cards.insert(index).second;
        if (is_new && total > most_cards && least_width(slots_for(cards, total)) > row.w) {
            cards.erase(index);
        }
    }

    std::vector<Slot> slots = slots_for(cards, total);
    const float spare = row.w - least_width(slots);
    const float growth = spare / static_cast<float>(std::max<std::size_t>(slots.size(), 1));
    const float gap = std::clamp(least_gap + growth * 0.2F, least_gap, most_gap);
    const float card = std::min(narrowest_card + growth - (gap - least_gap), widest_card);
    for (Slot& slot : slots) {
        slot.rect = row.cut_left(slot.folded ? fold_width : card, gap);
    }
    return slots;
}

}  // namespace highwater::layout
