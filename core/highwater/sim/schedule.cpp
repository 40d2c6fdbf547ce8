#include "highwater/sim/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <stdexcept>

#include "highwater/text/explorer_words.hpp"

namespace highwater::sim {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

void append_turns(Schedule& schedule, std::string_view part, std::size_t position) {
    const std::size_t colon = part.find(':');
    const std::string_view name = trimmed(part.substr(0, colon));
    const std::string_view count =
        colon == std::string_view::npos ? "1" : trimmed(part.substr(colon + 1));
    std::size_t turns = 0;
    const auto [end, error] = std::from_chars(count.data(), count.data() + count.size(), turns);
    if (!is_thread_name(name) || error != std::errc() || end != count.data() + count.size() ||
        turns == 0) {
        throw std::invalid_argument(words::bad_schedule_part(position));
    }
    if (turns > max_turns - schedule.size()) {
        throw std::invalid_argument(words::too_many_turns(max_turns));
    }
    schedule.insert(schedule.end(), turns, std::string(name));
}

}  // namespace

ThreadIndex Choice::natural() const {
    return running.value_or(static_cast<ThreadIndex>(std::countr_zero(ready)));
}

std::string to_text(std::span<const std::string> schedule) {
    std::string text;
    for (auto first = schedule.begin(); first != schedule.end();) {
        const auto end =
            std::find_if(first, schedule.end(), [&](const auto& name) { return name != *first; });
        text += (text.empty() ? "" : ",") + *first +
                (end - first > 1 ? fmt::format(":{}", end - first) : "");
        first = end;
    }
    return text;
}

Schedule parse_schedule(std::string_view text) {
    Schedule schedule;
    text = trimmed(text);
    for (std::size_t position = 1; !text.empty(); ++position) {
        const std::string_view part = text.substr(0, text.find(','));
        append_turns(schedule, part, position);
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return schedule;
}

bool is_thread_name(std::string_view name) {
    constexpr std::size_t longest = 64;
    return !name.empty() && name.size() <= longest && std::ranges::all_of(name, [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
    });
}

}  // namespace highwater::sim
