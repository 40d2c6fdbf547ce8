#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "highwater/trace/list_survey.hpp"

// Internal: where a channel's bytes really wait, whatever Netty counts.
namespace highwater::trace {

/// By Place. A place that the trace does not tell of has no load.
using Whereabouts = std::array<std::optional<Load>, 5>;

[[nodiscard]] Whereabouts whereabouts_of(const Snapshot& snapshot, Id id, const ListSurvey& list);

/// The entries of which a checkpoint gave only the number.
[[nodiscard]] std::int64_t unlisted_entries_of(const ChannelState& channel);

/// All that is known to wait in the process, which is everywhere but in the kernel.
struct Held {
    std::int64_t bytes = 0;
    bool is_all = true;  ///< If not, there may be more.

    /// What to rank a channel by. Where not all is known, Netty's count may be the better guess.
    [[nodiscard]] std::int64_t or_count(std::int64_t pending) const {
        return is_all ? bytes : std::max(bytes, pending);
    }
};

/// It does not walk the list, so that any number of channels can be ranked.
[[nodiscard]] Held held_by(const Snapshot& snapshot, Id id, const ChannelState& channel);

}  // namespace highwater::trace
