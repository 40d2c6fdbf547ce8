#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "highwater/trace/snapshot.hpp"

// Internal: what following a channel's pointers finds. It trusts nothing: the list may be half way
// through a change, or broken by a learner's code. An index is a place in ChannelState::entries.
namespace highwater::trace {

/// The entries that `next` leads through, each once.
struct Chain {
    struct Link {
        std::size_t index;
        const EntryState* entry;
    };

    std::vector<Link> links;
    Id end = 0;  ///< Where the last leads: to none, to a recycled entry, or back into the chain.
    bool is_cycle = false;
};

/// The chain has at most `most` links, and points into `channel`.
[[nodiscard]] Chain follow_links(const ChannelState& channel, Id first,
                                 std::size_t most = SIZE_MAX);

/// Where an entry stands, by where the list's pointers really lead.
enum class Standing : std::uint8_t { flushed, unflushed, unlinked };

/// The parts that `pending` is the sum of.
struct PendingParts {
    std::int64_t flushed = 0;
    std::int64_t unflushed = 0;
    std::int64_t unlinked = 0;
    std::int64_t tasks = 0;
};

struct ListSurvey {
    explicit ListSurvey(const ChannelState& channel);

    std::vector<Standing> standings;  ///< By index.
    PendingParts pending;
    std::optional<std::size_t> last_flushed;
    std::optional<std::size_t> closes_cycle;  ///< Its `next` leads back to an earlier entry.
    std::optional<std::size_t> dangles;       ///< Its `next` leads to a recycled entry.
};

}  // namespace highwater::trace
