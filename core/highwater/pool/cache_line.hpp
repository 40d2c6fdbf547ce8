// Beneath step 3 of the journey, where two threads first touch the same objects.

#pragma once

#include <cstddef>

namespace highwater {

/// Data that different threads write is kept this far apart, so that they share no cache line.
/// `alignas(cache_line_bytes)` on a field does what Java's padding classes and @Contended do.
inline constexpr std::size_t cache_line_bytes = 64;

}  // namespace highwater
