#include "highwater/scenario/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace highwater::scenario {
namespace {

constexpr std::size_t longest_shown = 40;

/// Insertions, deletions, changes, and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    for (std::size_t i = 0; i <= from.size(); ++i) {
        for (std::size_t j = 0; j <= to.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[from.size()][to.size()];
}

}  // namespace

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> choices) {
    word = word.substr(0, longest_shown);
    std::string_view nearest;
    std::size_t least = word.size() / 3 + 2;
    for (const std::string_view choice : choices) {
        const bool is_start = word.size() >= 3 && choice.starts_with(word);
        const std::size_t distance =
            std::min(edit_distance(word, choice), is_start ? 2 : word.size());
        if (distance < least && distance < word.size()) {
            least = distance;
            nearest = choice;
        }
    }
    return nearest;
}

std::string quote(std::string_view word) {
    std::string shown = "\"";
    for (const char letter : word.substr(0, longest_shown)) {
        const bool is_printable = letter >= ' ' && letter <= '~';
        shown += is_printable ? std::string(1, letter)
                              : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    }
    return shown + (word.size() > longest_shown ? "...\"" : "\"");
}

}  // namespace highwater::scenario
