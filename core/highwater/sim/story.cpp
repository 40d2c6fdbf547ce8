#include "highwater/sim/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace highwater::sim {
namespace {

using Deeds = std::vector<std::string>;

constexpr std::size_t most_deeds = 8;
constexpr std::size_t most_entries = 12;

/// Empty for an event that a story can do without.
std::string deed_of(const trace::Event& event) {
    const auto [first, second, third] = event.values;
    switch (event.kind) {
        using enum trace::EventKind;
        case write_called:
            return fmt::format("writes {}m{}", third != 0 ? "and flushes " : "", event.message);
        case flush_called: return "asks for a flush";
        case close_called: return "asks for a close";
        case entry_created: return fmt::format("links m{}", event.message);
        case socket_sent:
        case socket_sent_file:
            return third > 0    ? fmt::format("sends {} bytes", third)
                   : third == 0 ? "finds the socket full"
                                : "fails to send";
        case socket_closed: return "closes the socket";
        case peer_read: return fmt::format("reads {} bytes", first);
        case peer_reset: return "resets the connection";
        case unwritable_changed:
            return first == 0    ? "makes the channel writable"
                   : second == 0 ? "makes the channel unwritable"
                                 : "";
        default: return "";
    }
}

void add(Deeds& deeds, const std::string& deed) {
    if (!deed.empty() && (deeds.empty() || deeds.back() != deed)) {
        deeds.push_back(deed);
    }
}

std::string listed(const Deeds& deeds) {
    if (deeds.empty()) {
        return "runs a little";
    }
    const std::size_t first = deeds.size() - std::min(deeds.size(), most_deeds);
    std::string text = first > 0 ? "does much, and at last " : "";
    for (std::size_t index = first; index < deeds.size(); ++index) {
        text += (index == first ? "" : index + 1 == deeds.size() ? " and " : ", ") + deeds[index];
    }
    return text;
}

std::string ending(const Lane& lane, bool is_last) {
    const std::string place =
        lane.line == 0
            ? ""
            : fmt::format(" ({}:{})", lane.file.substr(lane.file.rfind('/') + 1), lane.line);
    if (lane.status == Lane::Status::finished) {
        return " It has finished.";
    }
    if (lane.status == Lane::Status::blocked) {
        return lane.is_idle ? "" : fmt::format(" It {}{}.", lane.why_blocked, place);
    }
    return is_last ? "" : fmt::format(" It is preempted just before it {}{}.", lane.action, place);
}

/// By turn. What a thread did before its first turn goes to that turn.
std::vector<Deeds> deeds_by_turn(const Outcome& outcome, const trace::Trace& trace) {
    std::vector<Deeds> turns;
    std::map<std::string, Deeds> before_first_turn;
    for (const trace::Event& event : trace.events) {
        const bool begins_turn = event.kind == trace::EventKind::step && event.thread == 0 &&
                                 turns.size() < outcome.turns.size();
        if (begins_turn) {
            const Turn& turn = outcome.turns[turns.size()];
            turns.push_back(
                std::exchange(before_first_turn[outcome.lanes[turn.thread].thread], {}));
            add(turns.back(), turn.outcome);
        } else {
            add(turns.empty() ? before_first_turn[trace.tables.name(event.thread)] : turns.back(),
                deed_of(event));
        }
    }
    turns.resize(outcome.turns.size());
    return turns;
}

}  // namespace

std::vector<std::string> tell_story(const Outcome& outcome, const trace::Trace& trace) {
    const std::vector<Deeds> by_turn = deeds_by_turn(outcome, trace);
    std::vector<std::string> story;
    Deeds deeds;
    for (std::size_t index = 0; index < by_turn.size(); ++index) {
        for (const std::string& deed : by_turn[index]) {
            add(deeds, deed);
        }
        const ThreadIndex thread = outcome.turns[index].thread;
        const bool is_last = index + 1 == by_turn.size();
        if (is_last || outcome.turns[index + 1].thread != thread) {
            const Lane& lane =
                is_last ? outcome.lanes[thread] : outcome.turns[index + 1].left_behind;
            story.push_back(
                fmt::format("{} {}.{}", lane.thread, listed(deeds), ending(lane, is_last)));
            deeds.clear();
        }
    }
    if (story.size() > most_entries) {
        const std::size_t skipped = story.size() - most_entries + 1;
        story.erase(story.begin() + 1, story.begin() + static_cast<std::ptrdiff_t>(skipped));
        story.front() = fmt::format("The threads change places {} times.", skipped);
    }
    return story;
}

}  // namespace highwater::sim
