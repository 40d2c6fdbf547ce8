#include "visualizer/playback/difference.hpp"

#include <algorithm>

#include "highwater/trace/schema.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::playback {
namespace {

std::string value_in_words(const trace::Event& event, std::size_t field, const text::Names& names) {
    const trace::FieldType type = trace::schema_of(event.kind).fields.at(field).type;
    const std::int64_t value = event.values.at(field);
    if (const auto choices = trace::words_of(type); value >= 0 && value < std::ssize(choices)) {
        return std::string(choices[static_cast<std::size_t>(value)]);
    }
    if (type == trace::FieldType::flag) {
        return value != 0 ? "true" : "false";
    }
    return type == trace::FieldType::name ? names[value] : text::grouped(value);
}

std::string explain_events(const Difference& difference, const Player& player,
                           const RunNames& names) {
    const auto run = [&](std::size_t side) -> const Run& { return player.cursors()[side].run(); };
    const auto deed = [&](std::size_t side) {
        const trace::Event& event = *difference.events.at(side);
        const std::string done = text::deed(event, run(side).names());
        return event.channel == 0 || run(side).channels().size() < 2
                   ? done
                   : words::deed_on(done, run(side).names().channel(event.channel));
    };
    const auto [left, right] = difference.events;
    if (left == nullptr || right == nullptr) {
        const std::size_t doer = left != nullptr ? 0 : 1;
        const bool other_has_ended = player.cursors()[1 - doer].position() == run(1 - doer).size();
        return (other_has_ended ? words::only_one_goes_on : words::only_one_does)(
            names.at(doer), deed(doer), names.at(1 - doer));
    }
    std::array deeds{deed(0), deed(1)};
    if (deeds[0] == deeds[1] && left->kind == right->kind) {
        if (const auto field = first_unlike_field(*left, run(0), *right, run(1))) {
            for (std::size_t side = 0; side < 2; ++side) {
                deeds.at(side) = words::deed_with(
                    deeds.at(side), trace::schema_of(left->kind).fields.at(*field).key,
                    value_in_words(*difference.events.at(side), *field, run(side).names()));
            }
        }
    }
    return words::each_does(names[0], deeds[0], names[1], deeds[1]);
}

std::string explain_states(const std::vector<StateDifference>& states, const Run& run,
                           const RunNames& names, std::size_t most) {
    const std::size_t told = std::min(states.size(), most);
    std::array<std::vector<text::Fact>, 2> clauses;
    for (const StateDifference& state : std::span(states).first(told)) {
        for (std::size_t side = 0; side < 2; ++side) {
            const text::Fact clause =
                text::state_clause(state.trait, state.of, state.readings.at(side));
            clauses.at(side).push_back(
                state.channel == 0 || run.channels().size() < 2
                    ? clause
                    : words::state_on.fact(clause, run.names().channel(state.channel)));
        }
    }
    const std::string sentence = words::each_has(names[0], clauses[0], names[1], clauses[1]);
    return told == states.size()
               ? sentence
               : words::two_sentences(sentence, words::more_differs(states.size() - told));
}

}  // namespace

Difference difference_at(const Player& player) {
    const auto cursors = player.cursors();
    const std::size_t position = player.position();
    const auto later = std::ranges::upper_bound(player.differences(), position);
    Difference difference{.number = static_cast<std::size_t>(later - player.differences().begin()),
                          .states = compare_states(cursors[0], cursors[1], player.channel())};
    if (difference.number == 0) {
        return difference;
    }
    for (std::size_t side = 0; side < 2; ++side) {
        const Cursor& cursor = cursors[side];
        if (cursor.position() != player.position_in(side, position - 1) &&
            !is_bookkeeping(*cursor.event())) {
            difference.events.at(side) = cursor.event();
        }
    }
    if (const auto [left, right] = difference.events;
        left != nullptr && right != nullptr && correspond(*left, *right) &&
        !first_unlike_field(*left, cursors[0].run(), *right, cursors[1].run())) {
        difference.events = {};
    }
    return difference;
}

Difference difference_at_failure(const Player& player) {
    Difference difference = difference_at(player);
    difference.is_failure = true;
    // Nor does it matter that one loop was stopped before it could fall asleep.
    std::erase_if(difference.states,
                  [](const StateDifference& state) { return state.trait == text::Trait::sleep; });
    if (!difference.states.empty()) {
        difference.events = {};
    }
    return difference;
}

RunNames names_for(const Player& player, const std::array<std::string, 2>& titles) {
    if (titles[0] != titles[1] && !titles[0].empty() && !titles[1].empty()) {
        return {text::one_line(titles[0]), text::one_line(titles[1])};
    }
    const std::string& left = player.cursors()[0].run().names().release();
    const std::string& right = player.cursors()[1].run().names().release();
    if (left != right && !left.empty() && !right.empty()) {
        return {words::netty_release(left), words::netty_release(right)};
    }
    return {words::runs_in_order[0], words::runs_in_order[1]};
}

std::string explain(const Difference& difference, const Player& player, const RunNames& names,
                    std::size_t most_states) {
    const std::size_t count = player.differences().size();
    std::string events;
    if (difference.is_under_way()) {
        events = words::difference_of(difference.number, count,
                                      explain_events(difference, player, names));
    } else if (difference.is_failure || difference.number > 0) {
        events = difference.is_failure ? std::string(words::at_failure)
                                       : words::after_difference(difference.number, count);
        if (difference.states.empty()) {
            return words::two_sentences(events, words::states_are_alike);
        }
    } else {
        events = count > 0 ? words::before_differences(count) : std::string(words::runs_are_alike);
    }
    return difference.states.empty() || most_states == 0
               ? events
               : words::two_sentences(
                     events, explain_states(difference.states, player.run(), names, most_states));
}

}  // namespace highwater::playback
