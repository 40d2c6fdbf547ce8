#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "visualizer/dump/allowance.hpp"
#include "visualizer/dump/cursor.hpp"

namespace highwater::dump {

/// Records of 32-bit words, each of which starts with its id. A dump's ids mostly rise and are
/// mostly asked for in order, so a sorted index is both smaller and quicker than a hash table.
class Store {
public:
    using Place = std::uint32_t;  ///< Zero is none.

    explicit Store(Allowance& allowance) : allowance_(allowance) { add_word(0); }

    /// The record can be found once it is closed and the store is sealed.
    [[nodiscard]] Place open(ObjectId id);
    void add_word(std::uint32_t word);
    void add_long(std::uint64_t value);
    void close(Place place);
    void seal();

    [[nodiscard]] Place find(ObjectId id);
    [[nodiscard]] std::uint32_t word(std::size_t place) const {
        return pages_[place / page_words][place % page_words];
    }
    [[nodiscard]] std::uint64_t long_at(std::size_t place) const {
        return std::uint64_t{word(place)} << 32U | word(place + 1);
    }

private:
    static constexpr std::size_t page_words = 1 << 14;

    /// What one reading has added, in the order of the ids.
    struct Run {
        std::vector<Place> places;
        std::vector<ObjectId> fences;  ///< The id of every few of them.
        ObjectId last_id = 0;
        std::size_t latest = 0;  ///< The fence of the last search.
    };

    [[nodiscard]] Place find_in(Run& run, ObjectId id) const;

    Allowance& allowance_;
    std::vector<std::vector<std::uint32_t>> pages_;
    std::size_t size_ = 0;
    std::vector<Place> unsealed_;
    std::vector<Run> runs_;
    std::array<std::pair<ObjectId, Place>, 64> recent_{};
};

}  // namespace highwater::dump
