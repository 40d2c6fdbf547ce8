#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "visualizer/dump/heap.hpp"

// The JDK's and Netty's collections, by their fields. The agent's Containers.java does the same.
namespace highwater::dump {

using Visitor = std::function<void(const Object&)>;

/// Visits a collection's elements, or a map's values. Gives their number, or nothing
/// if it is of no sort that we know.
std::optional<std::int64_t> for_each_in(const Object& container, const Visitor& visit);

/// Visits the nodes that are linked by their field "next". False if they form a ring, in which case
/// it stops within three laps.
bool for_each_node(const Object& first, const Visitor& visit, bool may_be_long = true);

[[nodiscard]] bool is_of_a_known_sort(const Object& container);

/// What an instance points at, or the first few elements of a collection.
[[nodiscard]] std::vector<Object> parts_of(const Object& object);

inline constexpr std::size_t most_parts = 256;

}  // namespace highwater::dump
