#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "highwater/scenario/scenario.hpp"
#include "highwater/sim/simulation.hpp"
#include "highwater/text/fact.hpp"

namespace highwater::scenario {

/// Internal: what one round of an action on one channel counts for.
struct Cost {
    std::int64_t actions = 1;  ///< One for each component or chunk.
    ByteCount bytes = 0;
};

[[nodiscard]] Cost cost_of(const Action& action);

/// Internal: counts the work that a scenario's text does not bound. One short step can ask for a
/// gigabyte to be sent a byte at a time.
class Budget {
public:
    /// The recorder, if there is one, must outlive the budget.
    explicit Budget(const trace::Recorder* recorder) : recorder_(recorder) {}

    void count_system_call(const Channel& channel, const sim::SocketCall& call);
    void count_read() { ++system_calls_; }
    void count_state_line(const Channel& channel);
    void count_select(std::int64_t channels) { channels_visited_ += channels; }
    void count(const Cost& cost);
    void count_block(std::int64_t milliseconds) { blocked_milliseconds_ += milliseconds; }
    void count_nesting(int depth) { deepest_nesting_ = std::max(deepest_nesting_, depth); }

    [[nodiscard]] bool is_spent() const { return overrun().has_value(); }
    /// The limit that has been passed, if any.
    [[nodiscard]] std::optional<text::Fact> overrun() const;

private:
    const trace::Recorder* recorder_;
    std::int64_t system_calls_ = 0;
    std::int64_t buffers_visited_ = 0;
    std::int64_t channels_visited_ = 0;
    Cost played_{.actions = 0};
    std::int64_t blocked_milliseconds_ = 0;
    int deepest_nesting_ = 0;
};

}  // namespace highwater::scenario
