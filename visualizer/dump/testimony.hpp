#pragma once

#include <string>
#include <vector>

#include "highwater/trace/trace.hpp"
#include "visualizer/dump/census.hpp"

namespace highwater::dump {

inline constexpr std::size_t most_channels = 100'000;

/// A trace of one checkpoint that says what the census has found. `warnings` go into it.
[[nodiscard]] trace::Trace testimony_of(const Census& census, const Classes& classes,
                                        const Stacks& stacks, std::vector<std::string> warnings);

}  // namespace highwater::dump
