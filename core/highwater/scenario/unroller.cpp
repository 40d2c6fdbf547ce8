#include "highwater/scenario/unroller.hpp"

#include <algorithm>
#include <utility>

#include "highwater/scenario/budget.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/text/scenario_words.hpp"
#include "highwater/text/trace_words.hpp"

namespace highwater::scenario {

void Unroller::add(Step step, std::size_t offset) {
    step.block_offset = open_repeats_.empty() ? offset : open_repeats_.front().offset;
    const std::size_t line = step.line;
    if (const auto* acts = std::get_if<ThreadActs>(&step.what);
        acts != nullptr && !acts->action.is(Call::send)) {
        threads_.insert(acts->thread);
        expect_at_most(std::ssize(threads_), limits::threads, words::of_threads, line);
    }
    scenario_.steps.push_back(std::move(step));
    append(scenario_.steps.size() - 1, line);
}

void Unroller::begin_repeat(Repeat repeat) {
    repeat.first_played = scenario_.order.size();
    open_repeats_.push_back(repeat);
}

void Unroller::end_repeat(std::size_t line) {
    if (open_repeats_.empty()) {
        throw InputError(scenario_.file_name, line, text::Fact(words::end_without_repeat));
    }
    const Repeat repeat = open_repeats_.back();
    open_repeats_.pop_back();
    const std::size_t body_end = scenario_.order.size();
    for (std::int64_t round = 1; round < repeat.times && body_end > repeat.first_played; ++round) {
        for (std::size_t played = repeat.first_played; played < body_end; ++played) {
            append(scenario_.order[played], repeat.line);
        }
    }
    if (repeat.times == 0) {
        scenario_.order.resize(repeat.first_played);
    }
}

void Unroller::append(std::size_t index, std::size_t line) {
    scenario_.order.push_back(index);
    const Step& step = scenario_.steps[index];
    const auto channels_in = [this](int named) -> std::int64_t {
        return named == every_channel ? scenario_.channels : 1;
    };
    if (const Action* action = step.action()) {
        // Only a reaction's trigger and its action can name channels apart.
        const bool is_reaction = std::holds_alternative<Reaction>(step.what);
        const std::int64_t channels =
            channels_in(action->channel) * (is_reaction ? channels_in(step.channel) : 1);
        const Cost cost = cost_of(*action);
        // Even with x0, the step's text is echoed each time.
        actions_ +=
            std::min(std::max<std::int64_t>(action->times, 1) * channels, limits::actions + 1) *
            cost.actions;
        bytes_ += std::min(action->times * channels, limits::actions + 1) * cost.bytes;
    } else if (step.channel == every_channel) {
        actions_ += scenario_.channels;
    }
    expect_at_most(++steps_, limits::steps, words::of_steps, line);
    expect_at_most(actions_, limits::actions, words::of_actions, line);
    expect_at_most(bytes_, limits::total_bytes, words::of_message_bytes, line);
}

void Unroller::expect_at_most(std::int64_t count, std::int64_t most, text::Words what,
                              std::size_t line) const {
    if (count > most) {
        throw LimitPassed(scenario_.file_name, line, words::too_much_in_all.fact(most, what));
    }
}

}  // namespace highwater::scenario
