#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "visualizer/dump/heap.hpp"
#include "visualizer/dump/stacks.hpp"

namespace highwater::dump {

/// Goes through the records of an HPROF file. The first reading keeps Netty's own objects, and
/// notes which ids lie in which block of the file. Each later one visits only the blocks that it
/// must.
class Reader {
public:
    Reader(Cursor& cursor, Allowance& allowance, Heap& heap, Stacks& stacks)
        : cursor_(cursor), allowance_(allowance), heap_(heap), stacks_(stacks) {}

    /// False if it is of no version that we know.
    [[nodiscard]] bool read_header();
    void read_all();
    void fetch(const Heap::Wishes& wishes);

    /// Nothing if the dump is whole.
    [[nodiscard]] const std::optional<BrokenOff>& ending() const { return ending_; }
    /// How far it made sense.
    [[nodiscard]] std::uint64_t length() const { return length_; }

private:
    struct Block {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
        ObjectId least = std::numeric_limits<ObjectId>::max();
        ObjectId most = 0;
    };

    /// False after the last.
    [[nodiscard]] bool read_record();
    void read_segment(std::uint64_t length);
    /// Returns the id, or zero if the item is no object.
    ObjectId read_item(std::uint64_t tag);
    [[nodiscard]] ObjectId read_instance();
    [[nodiscard]] ObjectId read_array(bool is_of_references);
    [[nodiscard]] bool is_wanted(ObjectId id) const;
    void reread(const Block& block);

    Cursor& cursor_;
    Allowance& allowance_;
    Heap& heap_;
    Stacks& stacks_;
    std::vector<Block> blocks_;
    std::span<const ObjectId> wanted_;  // In the block at hand.
    bool has_heap_ = false;
    bool awaits_end_mark_ = false;
    bool has_met_strangers_ = false;  // Instances that came before their classes.
    std::optional<BrokenOff> ending_;
    std::uint64_t length_ = 0;
};

}  // namespace highwater::dump
