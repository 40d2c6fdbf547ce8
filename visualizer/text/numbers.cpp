#include "visualizer/text/numbers.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstddef>

namespace highwater::text {

std::string grouped(std::int64_t number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = digits.size(); end > sign + 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

std::string compact(std::int64_t number) {
    auto value = static_cast<double>(number);
    if (std::abs(value) < 10'000) {
        return grouped(number);
    }
    std::string_view prefixes = "kMGTPE";
    for (value /= 1000; std::abs(value) >= 999.5; value /= 1000) {
        prefixes.remove_prefix(1);
    }
    return fmt::format("{:.3g}{}", value, prefixes.front());
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

}  // namespace highwater::text
