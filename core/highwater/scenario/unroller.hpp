#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "highwater/scenario/scenario.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::scenario {

/// Internal: a fault after which there is no point in reading on.
class LimitPassed : public InputError {
public:
    using InputError::InputError;
};

/// Internal: gives a scenario its steps and their order of play, and throws LimitPassed as soon as
/// they pass a limit.
class Unroller {
public:
    struct Repeat {
        std::size_t line;
        std::size_t offset;
        std::int64_t times;
        std::size_t first_played = 0;
    };

    /// The scenario must outlive it.
    explicit Unroller(Scenario& scenario) : scenario_(scenario) {}

    /// `offset` is where the step starts in the text.
    void add(Step step, std::size_t offset);
    void begin_repeat(Repeat repeat);
    void end_repeat(std::size_t line);
    /// The outermost is first.
    [[nodiscard]] const std::vector<Repeat>& open_repeats() const { return open_repeats_; }

private:
    /// Appends a step to the order of play, and blames `line` if that passes a limit.
    void append(std::size_t index, std::size_t line);
    void expect_at_most(std::int64_t count, std::int64_t most, text::Words what,
                        std::size_t line) const;

    Scenario& scenario_;
    std::vector<Repeat> open_repeats_;
    std::set<std::string> threads_;
    std::int64_t steps_ = 0;
    std::int64_t actions_ = 0;
    std::int64_t bytes_ = 0;
};

}  // namespace highwater::scenario
