#pragma once

#include <vector>

#include "highwater/trace/snapshot.hpp"

namespace highwater::trace {

/// Internal: the events that state a snapshot, from checkpoint_began to checkpoint_ended. A trace
/// that starts with them goes on as the one that the snapshot came from, whose tables they use.
[[nodiscard]] std::vector<Event> checkpoint_of(const Snapshot& snapshot);

}  // namespace highwater::trace
