#pragma once

#include <cstddef>
#include <vector>

#include "visualizer/layout/geometry.hpp"

namespace highwater::layout {

/// A place in the row: one entry's card, or a fold that stands for several entries.
struct Slot {
    std::size_t first = 0;
    std::size_t count = 1;
    bool folded = false;
    Rect rect;

    [[nodiscard]] std::size_t last() const { return first + count - 1; }
};

/// Fits `total` entries into a row. Those in `wanted` get cards first, in that order, then those
/// at the front; the rest are folded. The slots cover every entry, in order.
[[nodiscard]] std::vector<Slot> fold_into(Rect row, std::size_t total,
                                          std::vector<std::size_t> wanted);

}  // namespace highwater::layout
