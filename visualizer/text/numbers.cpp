#include "visualizer/text/numbers.hpp"

#include <fmt/core.h>

#include <cmath>

#include "highwater/text/sentence.hpp"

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

std::string amount_of_bytes(std::int64_t bytes) {
    if (-10'000 < bytes && bytes < 10'000) {
        return say<"bytes">("{bytes:byte|bytes}", bytes);
    }
    std::string amount = compact(bytes);
    return amount.insert(amount.size() - 1, " ") + 'B';
}

namespace {

std::string duration_of(double seconds) {
    struct Unit {
        double seconds;
        Sentence<"count"> words;
    };
    constexpr std::array<Unit, 7> units{{{86'400, "{count} d"},
                                         {3'600, "{count} h"},
                                         {60, "{count} min"},
                                         {1, "{count} s"},
                                         {1e-3, "{count} ms"},
                                         {1e-6, "{count} µs"},
                                         {1e-9, "{count} ns"}}};
    for (const Unit& unit : units) {
        // Just under one of a unit would round to a thousand of the next.
        if (const double count = seconds / unit.seconds; count >= 0.9995) {
            return unit.words(count < 999 ? fmt::format("{:.3g}", count)
                                          : fmt::format("{:.0f}", count));
        }
    }
    return say("0 s");
}

}  // namespace

std::string duration_of_ns(std::int64_t nanoseconds) {
    return duration_of(static_cast<double>(nanoseconds) / 1e9);
}

std::string duration_of_us(std::int64_t microseconds) {
    return duration_of(static_cast<double>(microseconds) / 1e6);
}

}  // namespace highwater::text
