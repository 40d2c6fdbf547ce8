#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "visualizer/layout/folding.hpp"
#include "visualizer/layout/stage_part.hpp"

namespace highwater::layout {

/// What an entry has left to send: in full, and for a tight place.
[[nodiscard]] std::array<std::string, 2> size_of(const trace::EntryState& entry);

/// The label of one of the three pointers.
struct Tag {
    text::Pointer pointer;
    trace::Id target = 0;
    bool just_set = false;
    Colour colour;
    const Slot* slot = nullptr;
    Rect rect;
};

/// The outbound buffer's entries in the order they were made, with arrows wherever the pointers
/// really lead. list_part.cpp has the entries, and list_pointers.cpp the arrows.
class ListPart : StagePart {
public:
    explicit ListPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area);

private:
    [[nodiscard]] bool knows_every_entry() const;
    [[nodiscard]] std::vector<std::size_t> most_wanted() const;
    [[nodiscard]] bool is_active(const trace::EntryState& entry) const;
    /// Null for no entry, and for a recycled one.
    [[nodiscard]] const Slot* slot_of(trace::Id entry) const;

    void add_what_is_missing(Rect heading, Rect cards) const;
    void add_card(const Slot& slot) const;
    void add_fold(const Slot& slot) const;
    void add_braces(Rect row) const;
    void add_gathering(Rect row) const;
    void add_promises(Rect row) const;

    void add_link(const Slot& slot) const;
    void add_pointers(Rect row, float cards_top) const;
    void add_pointer(const Tag& tag, float cards_top) const;

    std::vector<Slot> slots_;
};

}  // namespace highwater::layout
