#pragma once

#include <cstdint>

namespace highwater::trace {

/// Internal: a trace file holds no number beyond this, so whoever emits one has to clamp it.
inline constexpr std::int64_t largest_value = std::int64_t{1} << 50;

}  // namespace highwater::trace
