#pragma once

#include <array>
#include <cstddef>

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

}  // namespace highwater::playback
