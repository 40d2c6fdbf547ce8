#pragma once

#include <cstddef>

namespace highwater {

/// Data that different threads write is kept this far apart, so that they share no cache line.
inline constexpr std::size_t cache_line_bytes = 64;

}  // namespace highwater
