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

}  // namespace highwater::text
