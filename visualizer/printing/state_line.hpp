#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/text/names.hpp"

// How things stand, as fields with two spaces between them. What is unknown is called so.
namespace highwater::printing {

/// "flushed [m1]  unflushed []  pending 196  sent 0"
[[nodiscard]] std::string state_line(const trace::Snapshot& snapshot, trace::Id channel);

/// The threads that cannot run; mostly empty.
[[nodiscard]] std::string waiting_threads(const trace::Snapshot& snapshot,
                                          const text::Names& names);

/// Of these channels, which may repeat, at most `most`: those that hold most, the fullest first.
[[nodiscard]] std::vector<trace::Id> fullest(const trace::Snapshot& snapshot,
                                             std::vector<trace::Id> channels, std::size_t most);

/// Whether the trace has given the channel a name or a peer yet.
[[nodiscard]] bool is_named(const trace::Snapshot& snapshot, trace::Id channel);

}  // namespace highwater::printing
