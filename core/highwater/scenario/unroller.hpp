#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "highwater/scenario/scenario.hpp"

namespace highwater::scenario {

/// Internal: gives a scenario its steps and their order of play, and throws an InputError as soon
/// as they pass a limit.
class Unroller {
public:
    /// The scenario must outlive it.
    explicit Unroller(Scenario& scenario) : scenario_(scenario) {}

    void add(Step step);
    void begin_repeat(std::int64_t times, std::size_t line);
    void end_repeat(std::size_t line);
    void expect_no_open_repeat() const;

private:
    struct OpenRepeat {
        std::size_t line;
        std::int64_t times;
        std::size_t first_played;
    };

    /// Appends a step to the order of play, and blames `line` if that passes a limit.
    void append(std::size_t index, std::size_t line);
    void expect_at_most(std::int64_t count, std::int64_t most, const char* what,
                        std::size_t line) const;

    Scenario& scenario_;
    std::vector<OpenRepeat> open_repeats_;
    std::set<std::string> threads_;
    std::int64_t steps_ = 0;
    std::int64_t actions_ = 0;
    std::int64_t bytes_ = 0;
};

}  // namespace highwater::scenario
