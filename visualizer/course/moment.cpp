#include "visualizer/course/moment.hpp"

#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/event_pattern.hpp"
#include "visualizer/text/course_words.hpp"

namespace highwater::course {
namespace {

/// `text` reads "PATTERN" or "PATTERN #N".
std::optional<std::size_t> just_after(std::string_view text, EventRange range,
                                      const trace::Trace& trace) {
    const EventPattern pattern(before(text, " #"));
    std::size_t to_go = leading_number(after(text, " #").value_or("1")).value_or(0);
    for (std::size_t index = range.begin; index < range.end; ++index) {
        if (pattern.matches(trace.events[index], trace.tables) && --to_go == 0) {
            return index + 1;
        }
    }
    return std::nullopt;
}

/// A page rests on its last event, and that the loop fell asleep is seldom what it is about.
std::size_t end_of(EventRange step, const trace::Trace& trace) {
    const bool ends_in_sleep =
        step.end > step.begin && trace.events[step.end - 1].kind == trace::EventKind::loop_asleep;
    return step.end - (ends_in_sleep ? 1 : 0);
}

std::optional<std::size_t> find(std::string_view moment, const trace::Trace& trace) {
    const std::vector<EventRange> steps = steps_of(trace);
    if (moment == "start") {
        return steps.front().end;
    }
    if (moment == "end") {
        return end_of(steps.back(), trace);
    }
    if (!moment.starts_with("step ")) {
        return just_after(moment, {0, trace.events.size()}, trace);
    }
    const std::string_view rest = *after(moment, " ");
    const std::size_t number = leading_number(rest).value_or(steps.size());
    if (number >= steps.size()) {
        return std::nullopt;
    }
    const auto pattern = after(rest, " ");
    return pattern ? just_after(*pattern, steps[number], trace) : end_of(steps[number], trace);
}

}  // namespace

std::vector<EventRange> steps_of(const trace::Trace& trace) {
    std::vector<EventRange> steps(1);
    for (const trace::Event& event : trace.events) {
        if (event.kind == trace::EventKind::step) {
            steps.push_back({steps.back().end, steps.back().end});
        }
        ++steps.back().end;
    }
    return steps;
}

bool ends_a_step(std::string_view moment) {
    return moment == "end" || (moment.starts_with("step ") && split(moment, ' ').size() == 2);
}

std::size_t locate(std::string_view moment, const trace::Trace& trace) {
    if (const auto found = find(moment, trace)) {
        return *found;
    }
    throw UserError(words::unknown_moment(trace.header.title, moment));
}

}  // namespace highwater::course
