#include "visualizer/text/timeline_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "visualizer/text/numbers.hpp"

namespace highwater::text {

std::string clock_reading(std::int64_t time_ns, std::int64_t precision_ns) {
    constexpr std::int64_t second = 1'000'000'000;
    std::int64_t rest = time_ns - time_ns % std::max<std::int64_t>(precision_ns, 1);
    std::string reading;
    const auto append = [&](const std::string& part) {
        reading += (reading.empty() ? "" : " ") + part;
    };
    for (const std::int64_t unit : {86'400 * second, 3'600 * second, 60 * second}) {
        if (rest >= unit) {
            append(duration_of_ns(rest - rest % unit));
            rest %= unit;
        }
    }
    const auto in_units_of = [&](double unit_ns) {
        std::string figure = fmt::format("{:.9f}", static_cast<double>(rest) / unit_ns);
        figure.erase(figure.find_last_not_of('0') + 1);
        return figure.substr(0, figure.size() - (figure.ends_with('.') ? 1 : 0));
    };
    if (rest >= second || (rest > 0 && !reading.empty())) {
        append(say<"count">("{count} s", in_units_of(1e9)));
    } else if (rest >= 1'000'000) {
        append(say<"count">("{count} ms", in_units_of(1e6)));
    } else if (rest >= 1'000) {
        append(say<"count">("{count} µs", in_units_of(1e3)));
    }
    return reading.empty() ? duration_of_ns(rest) : reading;
}

}  // namespace highwater::text
