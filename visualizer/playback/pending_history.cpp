#include "visualizer/playback/pending_history.hpp"

#include <algorithm>

#include "highwater/trace/fields.hpp"

namespace highwater::playback {
namespace {

Extent merged(const Extent& one, const Extent& other) {
    return {std::min(one.least, other.least), std::max(one.most, other.most),
            one.unwritable || other.unwritable};
}

std::size_t latest_at(const std::vector<std::size_t>& positions, std::size_t position) {
    const auto later = std::ranges::upper_bound(positions, position);
    return static_cast<std::size_t>(later - positions.begin()) - 1;
}

}  // namespace

PendingHistory::PendingHistory(const trace::ChannelState& start)
    : extents_{{start.pending, start.pending, start.unwritable_bits != 0}},
      marks_{{start.low_mark, start.high_mark}} {}

void PendingHistory::note(const trace::Event& event, std::size_t position) {
    Extent now = extents_.back();
    if (const auto pending = as<trace::EventKind::pending_changed>(event)) {
        now.least = now.most = pending->new_value;
    } else if (const auto bits = as<trace::EventKind::unwritable_changed>(event)) {
        now.unwritable = bits->new_value != 0;
    } else if (const auto marks = as<trace::EventKind::marks_set>(event)) {
        // The first marks count from the start, since a jump from none would mean nothing.
        if (marks_.size() > 1 || marks_.front() != Marks{}) {
            mark_positions_.push_back(position);
            marks_.emplace_back();
        }
        marks_.back() = {marks->low, marks->high};
    }
    if (now != extents_.back()) {
        positions_.push_back(position);
        extents_.push_back(now);
    }
}

void PendingHistory::finish() {
    const std::size_t leaves = positions_.size();
    extents_.insert(extents_.begin(), leaves, {});
    for (std::size_t node = leaves - 1; node > 0; --node) {
        extents_[node] = merged(extents_[2 * node], extents_[2 * node + 1]);
    }
}

Extent PendingHistory::between(std::size_t first, std::size_t last) const {
    std::size_t left = positions_.size() + latest_at(positions_, first);
    std::size_t right = positions_.size() + latest_at(positions_, last) + 1;
    Extent extent = extents_[left];
    for (; left < right; left /= 2, right /= 2) {
        if (left % 2 == 1) {
            extent = merged(extent, extents_[left++]);
        }
        if (right % 2 == 1) {
            extent = merged(extent, extents_[--right]);
        }
    }
    return extent;
}

Marks PendingHistory::marks_at(std::size_t position) const {
    return marks_[latest_at(mark_positions_, position)];
}

}  // namespace highwater::playback
