#pragma once

#include <gtest/gtest.h>

#include "highwater/sim/explorer.hpp"

// For GoogleTest. The library itself does not depend on it.
namespace highwater::sim {

/// Fails with the story of the losing schedule, or if the search gave up before its bound:
///
///     EXPECT_TRUE(holds_under_every_schedule(my_program));
[[nodiscard]] inline testing::AssertionResult holds_under_every_schedule(
    const Program& program, const SearchOptions& options = {}) {
    const SearchResult result = explore(program, options);
    if (result.failure) {
        return testing::AssertionFailure() << result.failure->report();
    }
    if (result.clean_bound < options.preemption_bound) {
        return testing::AssertionFailure()
               << "the search ended after " << result.schedules << " schedules, short of its bound";
    }
    return testing::AssertionSuccess() << result.schedules << " schedules were fine";
}

}  // namespace highwater::sim
