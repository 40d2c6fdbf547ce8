#pragma once

#include <cstdint>
#include <string>

#include "highwater/sim/simulation.hpp"

namespace highwater::scenario {

/// Internal: counts the work that a scenario's text does not bound. One short step can ask for a
/// gigabyte to be sent a byte at a time.
class Budget {
public:
    /// The recorder, if there is one, must outlive the budget.
    explicit Budget(const trace::Recorder* recorder) : recorder_(recorder) {}

    void count_system_call(const Channel& channel, const sim::SocketCall& call);
    void count_state_line(const Channel& channel);

    [[nodiscard]] bool is_spent() const { return !overrun().empty(); }
    /// The limit that has been passed, in words; or empty.
    [[nodiscard]] std::string overrun() const;

private:
    const trace::Recorder* recorder_;
    std::int64_t system_calls_ = 0;
    std::int64_t buffers_visited_ = 0;
};

}  // namespace highwater::scenario
