#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace highwater::text {

/// Goes through `items`, calling `tell` with the index of each that is worth reading, and `fold`
/// for each stretch of the others. If all of them have more than `room` lines, it folds what only
/// repeats earlier items, or does so but for its numbers. It never folds the first item of a kind,
/// the one that leads up to it, or the last few, and so it may need more than `room`.
void fold_repetition(const std::vector<std::string>& items, std::size_t room,
                     const std::function<void(std::size_t index)>& tell,
                     const std::function<void(std::size_t first, std::size_t count)>& fold);

// The same in two halves, for items that are too many to put into words first.

/// Those that end `in_a_row` kinds in a new order, those just before them, and the last few.
[[nodiscard]] std::vector<bool> what_is_new(const std::vector<std::size_t>& kinds,
                                            std::size_t in_a_row);
/// It also tells a stretch that is too short to be worth folding. REQUIRES: the last is told.
void fold_the_untold(const std::vector<bool>& told,
                     const std::function<void(std::size_t index)>& tell,
                     const std::function<void(std::size_t first, std::size_t count)>& fold);

}  // namespace highwater::text
