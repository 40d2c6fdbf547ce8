#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/text/explanations.hpp"

namespace highwater::layout {

using text::Standing;

/// What following a channel's pointers finds. It trusts nothing: the list may be half way through
/// a change, or broken by a learner's code. An index is a place in ChannelState::entries.
struct ListSurvey {
    explicit ListSurvey(const trace::ChannelState& channel);

    std::vector<Standing> standings;  ///< By index.
    text::PendingParts pending;
    std::optional<std::size_t> last_flushed;
    std::optional<std::size_t> closes_cycle;  ///< Its `next` leads back to an earlier entry.
    std::optional<std::size_t> dangles;       ///< Its `next` leads to a recycled entry.
};

}  // namespace highwater::layout
