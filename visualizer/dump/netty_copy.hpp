#pragma once

#include <cstdint>
#include <string>

#include "visualizer/dump/heap.hpp"

namespace highwater::dump {

/// One copy of Netty in the JVM. What it does not have, or the dump does not say, is zero or empty.
struct NettyCopy {
    std::string version;
    std::int64_t entry_overhead = 0;
    std::int64_t task_overhead = 0;
    std::int64_t memory_limit = 0;
};

/// `netty` is its AbstractChannel.
[[nodiscard]] NettyCopy copy_with(const Class& netty, Heap& heap);

}  // namespace highwater::dump
