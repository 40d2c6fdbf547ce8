#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "visualizer/playback/run.hpp"

namespace highwater::playback {

/// Two runs laid along one timeline. At each of its positions one or both have moved on by an
/// event, so that events which correspond happen together and no run starts a step early.
struct Alignment {
    std::array<Positions, 2> positions;  ///< Each run's own position, at each shared one.
    Positions differences;  ///< The shared positions at which a stretch of unlike events begins.
    /// Events that correspond have the same time, of the same kind, and so do the runs' ends.
    bool clocks_agree = true;
};

[[nodiscard]] Alignment align(const Run& left, const Run& right);

/// It only spells out what another event does, and so never counts as a difference.
[[nodiscard]] bool is_bookkeeping(const trace::Event& event);
/// They are one happening in two runs, though perhaps with other values.
[[nodiscard]] bool correspond(const trace::Event& one, const trace::Event& other);
/// An index into the values of two events of one kind.
[[nodiscard]] std::optional<std::size_t> first_unlike_field(const trace::Event& left,
                                                            const Run& left_run,
                                                            const trace::Event& right,
                                                            const Run& right_run);

}  // namespace highwater::playback
