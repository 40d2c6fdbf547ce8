#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "highwater/trace/whereabouts.hpp"
#include "visualizer/diagnosis/report.hpp"

// Which of a report's channels and findings to offer. All of it points into the report.
namespace highwater::playback {

struct RankedRow {
    const diagnosis::ChannelReport* channel = nullptr;  ///< Null for the whole service.
    const diagnosis::Finding* finding = nullptr;        ///< Null if the channel has none.

    bool operator==(const RankedRow&) const = default;
};

struct Ranking {
    /// The service's findings, and then the channels in their order, with a row for each finding.
    std::vector<RankedRow> rows;
    std::int64_t folded = 0;  ///< Channels that hold little and of which there is nothing to say.
    trace::Held folded_bytes;
};

enum class Folding : bool { none, healthy };

/// Each word of `filter` must be in a name, an address, a handler or the rule of a row. Nothing
/// that a filter finds is folded.
[[nodiscard]] Ranking rank(const diagnosis::Report& report, std::string_view filter,
                           Folding folding);

/// One for each rule that fires, problems first: that of `channel`, or else the first.
[[nodiscard]] std::vector<const diagnosis::Finding*> findings_by_rule(
    const diagnosis::Report& report, trace::Id channel);

}  // namespace highwater::playback
