#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "highwater/trace/trace.hpp"

namespace highwater::course {

/// Indexes into a trace's events.
struct EventRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The events of each step, by the step's number. What comes before step 1 is step 0.
[[nodiscard]] std::vector<EventRange> steps_of(const trace::Trace& trace);

/// How many events have happened at a moment of a run. A chapter names a moment by what happens
/// there, so that it stays put when the port gains an event:
///
///     start                            set up, and about to take the first step
///     end
///     step 3                           step 3 is over, but for the loop falling asleep
///     step 3 entry_created             just after the first such event of step 3
///     unwritable_changed new=0 #2      just after the second such event of the run
///
/// Kinds and fields are spelled as in a trace file. Throws UserError if there is no such moment.
[[nodiscard]] std::size_t locate(std::string_view moment, const trace::Trace& trace);

/// As against naming an event.
[[nodiscard]] bool ends_a_step(std::string_view moment);

}  // namespace highwater::course
