#include "visualizer/text/numbers.hpp"

#include <fmt/core.h>

#include <cmath>

namespace highwater::text {

std::string compact(std::int64_t number) {
    auto value = static_cast<double>(number);
    if (std::abs(value) < 10'000) {
        return grouped(number);
    }
    std::string_view prefixes = "kMGTPE";
    value /= 1000;
    while (std::abs(value) >= 999.5) {
        value /= 1000;
        prefixes.remove_prefix(1);
    }
    return fmt::format("{:.3g}{}", value, prefixes.front());
}

}  // namespace highwater::text
