#pragma once

#include <string_view>

#include "visualizer/playback/run.hpp"

namespace highwater::playback {

/// The positions of the events that match every word of `query`, in any letter case. A word is a
/// message ("m3"), a thread ("app"), or part of a kind's name in the trace file ("pending").
/// Only the events between two positions are looked at.
[[nodiscard]] Positions filter_events(const Run& run, std::string_view query, std::size_t after,
                                      std::size_t until);

}  // namespace highwater::playback
