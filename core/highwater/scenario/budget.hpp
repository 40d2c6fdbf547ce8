#pragma once

#include <cstdint>
#include <optional>

#include "highwater/sim/simulation.hpp"
#include "highwater/text/fact.hpp"

namespace highwater::scenario {

/// Internal: counts the work that a scenario's text does not bound. One short step can ask for a
/// gigabyte to be sent a byte at a time.
class Budget {
public:
    /// The recorder, if there is one, must outlive the budget.
    explicit Budget(const trace::Recorder* recorder) : recorder_(recorder) {}

    void count_system_call(const Channel& channel, const sim::SocketCall& call);
    void count_state_line(const Channel& channel);

    [[nodiscard]] bool is_spent() const { return overrun().has_value(); }
    /// The limit that has been passed, if any.
    [[nodiscard]] std::optional<text::Fact> overrun() const;

private:
    const trace::Recorder* recorder_;
    std::int64_t system_calls_ = 0;
    std::int64_t buffers_visited_ = 0;
};

}  // namespace highwater::scenario
