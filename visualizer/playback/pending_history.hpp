#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "highwater/trace/snapshot.hpp"

namespace highwater::playback {

/// The least and the most that was pending during some stretch of a run.
struct Extent {
    std::int64_t least = 0;
    std::int64_t most = 0;
    bool unwritable = false;  ///< At any time in it.

    bool operator==(const Extent&) const = default;
};

struct Marks {
    std::int64_t low = 0;
    std::int64_t high = 0;

    bool operator==(const Marks&) const = default;
};

/// One channel's counter over a whole run. Any stretch is summed up in logarithmic time, so that a
/// plot costs the same however long the run is.
class PendingHistory {
public:
    explicit PendingHistory(const trace::ChannelState& start = {});

    /// Takes the channel's events in order; `position` counts the event itself.
    void note(const trace::Event& event, std::size_t position);
    /// Call it once, after the last note().
    void finish();

    /// REQUIRES: first <= last.
    [[nodiscard]] Extent between(std::size_t first, std::size_t last) const;
    [[nodiscard]] Marks marks_at(std::size_t position) const;

private:
    std::vector<std::size_t> positions_{0};
    /// One for each position at first; then a segment tree, with those as its second half.
    std::vector<Extent> extents_;
    std::vector<std::size_t> mark_positions_{0};
    std::vector<Marks> marks_;
};

}  // namespace highwater::playback
