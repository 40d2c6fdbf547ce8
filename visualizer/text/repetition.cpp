#include "visualizer/text/repetition.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace highwater::text {
namespace {

constexpr std::size_t last_items_told = 3;
/// What is done just once more, such as sending a message twice, is often the point.
constexpr std::size_t shortest_fold = 8;

/// When an item counts as a repeat.
struct Likeness {
    bool ignores_numbers;
    std::size_t in_a_row;  ///< It ends this many items that have come in the same order before.
};

/// Each folds more than the one before.
constexpr auto likenesses = std::to_array<Likeness>({{false, 2}, {true, 3}, {true, 2}, {true, 1}});

std::string without_numbers(std::string item) {
    std::erase_if(item, [](char byte) { return (byte >= '0' && byte <= '9') || byte == ','; });
    return item;
}

std::vector<bool> worth_telling(const std::vector<std::string>& items, Likeness likeness) {
    std::map<std::string, std::size_t> numbers;
    std::vector<std::size_t> kinds;
    kinds.reserve(items.size());
    for (const std::string& item : items) {
        const std::string kind = likeness.ignores_numbers ? without_numbers(item) : item;
        kinds.push_back(numbers.try_emplace(kind, numbers.size()).first->second);
    }
    return what_is_new(kinds, likeness.in_a_row);
}

std::size_t lines_told(const std::vector<std::string>& items, const std::vector<bool>& told) {
    std::size_t lines = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (told[index]) {
            lines += 1 + static_cast<std::size_t>(std::ranges::count(items[index], '\n'));
        }
    }
    return lines;
}

}  // namespace

std::vector<bool> what_is_new(const std::vector<std::size_t>& kinds, std::size_t in_a_row) {
    std::vector<bool> told(kinds.size());
    std::set<std::vector<std::size_t>> seen;
    std::vector<std::size_t> latest;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        latest.push_back(kinds[index]);
        if (latest.size() > in_a_row) {
            latest.erase(latest.begin());
        }
        if (seen.insert(latest).second) {
            told[index] = true;
            told[index - std::min<std::size_t>(index, 1)] = true;
        } else if (index + last_items_told >= kinds.size()) {
            told[index] = true;
        }
    }
    return told;
}

void fold_repetition(const std::vector<std::string>& items, std::size_t room,
                     const std::function<void(std::size_t)>& tell,
                     const std::function<void(std::size_t, std::size_t)>& fold) {
    std::vector<bool> told(items.size(), true);
    for (const Likeness likeness : likenesses) {
        if (lines_told(items, told) > room) {
            told = worth_telling(items, likeness);
        }
    }
    fold_the_untold(told, tell, fold);
}

void fold_the_untold(const std::vector<bool>& told, const std::function<void(std::size_t)>& tell,
                     const std::function<void(std::size_t, std::size_t)>& fold) {
    std::size_t next = 0;  // The first item that has been neither told nor folded.
    for (std::size_t index = 0; index < told.size(); ++index) {
        if (!told[index]) {
            continue;
        }
        if (index - next >= shortest_fold) {
            fold(next, index - next);
            next = index;
        }
        while (next <= index) {
            tell(next++);
        }
    }
}

}  // namespace highwater::text
