#pragma once

#include <concepts>
#include <cstdint>
#include <string>

#include "highwater/text/fact.hpp"

namespace highwater::text {

[[nodiscard]] std::string grouped(std::unsigned_integral auto number) {
    return grouped(static_cast<std::int64_t>(number));
}

/// For tight places: "9,999", "65.5k", "1.05M".
[[nodiscard]] std::string compact(std::int64_t number);

/// For a sentence: "9,999 bytes", "65.5 kB", "1.21 GB".
[[nodiscard]] std::string amount_of_bytes(std::int64_t bytes);

/// In the largest unit that suits, to three digits: "250 µs", "1.5 s", "2 min".
[[nodiscard]] std::string duration_of_ns(std::int64_t nanoseconds);
[[nodiscard]] std::string duration_of_us(std::int64_t microseconds);

}  // namespace highwater::text
