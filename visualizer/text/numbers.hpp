#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace highwater::text {

/// "65,536"
[[nodiscard]] std::string grouped(std::int64_t number);

[[nodiscard]] std::string grouped(std::unsigned_integral auto number) {
    return grouped(static_cast<std::int64_t>(number));
}

/// For tight places: "9,999", "65.5k", "1.05M".
[[nodiscard]] std::string compact(std::int64_t number);

/// "1 slice", "2 slices". For nouns whose plural ends in a plain s.
[[nodiscard]] std::string counted(std::int64_t number, std::string_view noun);

[[nodiscard]] inline std::string bytes(std::int64_t number) { return counted(number, "byte"); }

}  // namespace highwater::text
