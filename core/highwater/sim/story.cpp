#include "highwater/sim/story.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "highwater/sim/simulation.hpp"
#include "highwater/text/explorer_words.hpp"
#include "highwater/trace/fields.hpp"

namespace highwater::sim {
namespace {

using text::Fact;
using Deeds = std::vector<Fact>;

constexpr std::size_t last_deeds_told = 8;
constexpr std::size_t last_entries_told = 11;
constexpr std::size_t early_preemptions_told = 4;

/// Empty for an event that a story can do without.
Fact deed_of(const trace::Event& event) {
    using enum trace::EventKind;
    if (const auto write = as<write_called>(event)) {
        return (write->flush ? words::writes_and_flushes : words::writes).fact(event.message);
    }
    if (const auto call = system_call_of(event)) {
        return call->taken > 0    ? words::sends.fact(call->taken)
               : call->taken == 0 ? words::finds_socket_full
                                  : words::fails_to_send;
    }
    if (const auto read = as<peer_read>(event)) {
        return words::reads_bytes.fact(read->bytes);
    }
    if (const auto word = as<unwritable_changed>(event)) {
        return word->new_value == 0   ? words::makes_writable
               : word->old_value == 0 ? words::makes_unwritable
                                      : "";
    }
    if (event.kind == entry_created) {
        return words::links.fact(event.message);
    }
    static const std::map<trace::EventKind, Fact> plain_deeds{
        {flush_called, words::asks_for_flush},
        {close_called, words::asks_for_close},
        {socket_closed, words::closes_socket},
        {peer_reset, words::resets_connection}};
    return plain_deeds.contains(event.kind) ? plain_deeds.at(event.kind) : Fact();
}

void add(Deeds& deeds, const Fact& deed) {
    if (!say(deed).empty() && (deeds.empty() || deeds.back() != deed)) {
        deeds.push_back(deed);
    }
}

/// The last few, and before those the first of each kind: "links m1", but not "links m2".
Deeds chief_of(const Deeds& deeds) {
    Deeds chief;
    std::set<std::string> kinds;
    for (std::size_t index = 0; index < deeds.size(); ++index) {
        const std::string deed = say(deeds[index]);
        const std::string kind = deed.substr(0, deed.find_first_of("0123456789"));
        if (kinds.insert(kind).second || index + last_deeds_told >= deeds.size()) {
            chief.push_back(deeds[index]);
        }
    }
    return chief;
}

Fact turn_of(const Lane& lane, const Deeds& deeds) {
    if (deeds.empty()) {
        return words::story_empty_turn.fact(lane.thread);
    }
    const Deeds chief = chief_of(deeds);
    return (chief.size() < deeds.size() ? words::story_long_turn : words::story_turn)
        .fact(lane.thread, chief);
}

Fact with_ending(const Fact& turn, const Lane& lane, bool is_last) {
    const auto placed = [&lane](const std::string& deed) {
        const std::string file = lane.file.substr(lane.file.rfind('/') + 1);
        return lane.line == 0 ? text::verbatim(deed) : words::deed_at.fact(deed, file, lane.line);
    };
    const auto then = [&turn](const Fact& end) { return words::two_sentences.fact(turn, end); };
    if (lane.status == Lane::Status::finished) {
        return then(words::story_finished);
    }
    if (lane.status == Lane::Status::blocked) {
        return lane.is_idle ? turn : then(words::story_blocked.fact(placed(lane.why_blocked)));
    }
    return is_last ? turn : then(words::story_preempted.fact(placed(lane.action)));
}

/// By turn. What a thread did before its first turn goes to that turn.
std::vector<Deeds> deeds_by_turn(const Outcome& outcome, const trace::Trace& trace) {
    std::vector<Deeds> turns;
    std::map<std::string, Deeds> before_first_turn;
    const auto is_turn_of_loop = [&] {
        return !turns.empty() && outcome.lanes[outcome.turns[turns.size() - 1].thread].thread ==
                                     Simulation::loop_thread;
    };
    for (const trace::Event& event : trace.events) {
        const bool begins_turn = event.kind == trace::EventKind::step && event.thread == 0 &&
                                 turns.size() < outcome.turns.size();
        if (begins_turn) {
            const Turn& turn = outcome.turns[turns.size()];
            turns.push_back(
                std::exchange(before_first_turn[outcome.lanes[turn.thread].thread], {}));
            add(turns.back(), text::verbatim(turn.outcome));
        } else if (const auto read = as<trace::EventKind::peer_read>(event);
                   read && is_turn_of_loop()) {
            add(turns.back(), words::finds_peer_read.fact(read->bytes));
        } else {
            add(turns.empty() ? before_first_turn[trace.tables.name(event.thread)] : turns.back(),
                deed_of(event));
        }
    }
    turns.resize(outcome.turns.size());
    return turns;
}

struct StoryEntry {
    Fact text;
    bool ends_in_preemption = false;
};

/// A race is decided where a thread is preempted, however long before the end that is.
std::vector<Fact> abridged(const std::vector<StoryEntry>& entries) {
    std::vector<Fact> story;
    std::size_t preemptions = 0;
    std::size_t skipped = 0;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const bool is_decisive =
            entries[index].ends_in_preemption && ++preemptions <= early_preemptions_told;
        if (!is_decisive && index + last_entries_told < entries.size()) {
            ++skipped;
            continue;
        }
        if (skipped > 0) {
            story.push_back(skipped == 1 ? entries[index - 1].text
                                         : words::story_skipped.fact(skipped));
        }
        skipped = 0;
        story.push_back(entries[index].text);
    }
    return story;
}

}  // namespace

std::vector<Fact> story_of(const Outcome& outcome, const trace::Trace& trace) {
    const std::vector<Deeds> by_turn = deeds_by_turn(outcome, trace);
    std::vector<StoryEntry> entries;
    Deeds deeds;
    for (std::size_t index = 0; index < by_turn.size(); ++index) {
        for (const Fact& deed : by_turn[index]) {
            add(deeds, deed);
        }
        const ThreadIndex thread = outcome.turns[index].thread;
        const bool is_last = index + 1 == by_turn.size();
        if (is_last || outcome.turns[index + 1].thread != thread) {
            const Lane& lane =
                is_last ? outcome.lanes[thread] : outcome.turns[index + 1].left_behind;
            entries.push_back({with_ending(turn_of(lane, deeds), lane, is_last),
                               lane.status == Lane::Status::ready});
            deeds.clear();
        }
    }
    return abridged(entries);
}

}  // namespace highwater::sim
