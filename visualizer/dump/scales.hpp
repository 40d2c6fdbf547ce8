#pragma once

#include <cstdint>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/dump/heap.hpp"

namespace highwater::dump {

/// Some messages: what they really weigh, and what Netty counts for them.
struct Charged {
    trace::Load load;
    std::int64_t charge = 0;
    std::int64_t largest_charge = 0;

    void add(std::int64_t bytes, std::int64_t its_charge);
    Charged& operator+=(const Charged& other);
};

/// What is left to send of a buffer or a file region; `not_known` for all else.
[[nodiscard]] std::int64_t size_of(const Object& message);

/// Weighs the messages of one queue, by the indexes of buffers and the lengths of arrays.
class Scales {
public:
    /// `not_known` for an object in which no buffer or array is found.
    [[nodiscard]] std::int64_t weigh(const Object& message);

private:
    [[nodiscard]] std::int64_t weigh_parts(const Object& message);

    // What a message has in common with the one before it, such as a schema, is not its own weight.
    std::vector<ObjectId> previous_;
    std::vector<ObjectId> current_;
};

}  // namespace highwater::dump
