#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "highwater/trace/trace.hpp"

// Holds a learner's run beside the reference's run of the same test.
namespace highwater::feedback {

struct Difference {
    std::size_t event = 0;  ///< See LearnerRun.
    std::optional<std::size_t> reference_event;
};

/// There are many right orders in which to set three pointers. So this looks for the first step
/// that has other events than the reference's, and minds their order only if there is none.
[[nodiscard]] Difference first_difference(const trace::Trace& run, const trace::Trace& reference);

/// A table of how the channel differs, where `run` ends, from the reference's at the end of the
/// same step. Empty if it does not.
[[nodiscard]] std::string side_by_side(const trace::Trace& run, const trace::Trace& reference);

/// "m1 -> m2 -> m1", if the entries' links go round in a circle where the run ends.
[[nodiscard]] std::optional<std::string> find_cycle(const trace::Trace& run);

}  // namespace highwater::feedback
