#include "visualizer/playback/novelty.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "visualizer/text/repetition.hpp"

namespace highwater::playback {
namespace {

constexpr std::size_t events_of_a_short_run = 100;
/// So few steps were typed one by one, and each is a heading that the reader will look for.
constexpr std::size_t steps_of_a_short_script = 30;

/// The one thing about an event, besides its kind, that makes it another story.
std::int64_t gist_of(const trace::Event& event) {
    using enum trace::EventKind;
    if (const auto call = trace::system_call_of(event)) {
        return call->taken == call->offered ? 2 : std::clamp<std::int64_t>(call->taken, -1, 1);
    }
    if (const auto operation = trace::operation_of(event)) {
        return static_cast<std::int64_t>(*operation);
    }
    constexpr std::array told_by_first_value{step,         promise_done,        unwritable_changed,
                                             op_write_set, writability_checked, auto_read_set,
                                             write_called, handler_added,       thread_acted};
    if (std::ranges::count(told_by_first_value, event.kind) != 0) {
        return event.values.front();
    }
    const auto queued = as<task_queued>(event);
    return queued ? queued->label : 0;
}

}  // namespace

std::vector<bool> novel_events(const Run& run) {
    const std::vector<trace::Event>& events = run.trace().events;
    std::vector<bool> is_novel(events.size(), true);
    if (events.size() <= events_of_a_short_run) {
        return is_novel;
    }
    std::map<std::tuple<trace::EventKind, trace::NameId, std::int64_t>, std::size_t> numbers;
    std::vector<std::size_t> kinds;
    kinds.reserve(events.size());
    for (const trace::Event& event : events) {
        const std::tuple kind(event.kind, event.thread, gist_of(event));
        kinds.push_back(numbers.try_emplace(kind, numbers.size()).first->second);
    }
    is_novel = text::what_is_new(kinds, 2);

    const bool tells_all_steps =
        run.positions_of(Landmark::step_end).size() <= steps_of_a_short_script;
    for (std::size_t index = 0; index < events.size(); ++index) {
        const trace::EventKind kind = events[index].kind;
        if (kind == trace::EventKind::gap || kind == trace::EventKind::checkpoint_ended ||
            (kind == trace::EventKind::step && tells_all_steps)) {
            is_novel[index] = true;
        }
    }
    std::set<std::string_view> rules_shown;
    for (const diagnosis::Finding& finding : run.diagnosis().findings) {
        if (finding.moment > 0 && rules_shown.insert(finding.rule).second) {
            is_novel[finding.moment - 1] = true;
        }
    }
    return is_novel;
}

}  // namespace highwater::playback
