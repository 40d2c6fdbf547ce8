#include "visualizer/playback/pending_history.hpp"

#include <algorithm>
#include <utility>

#include "highwater/trace/fields.hpp"

namespace highwater::playback {
namespace {

constexpr std::size_t fewest_leaves = 16;

Extent merged(const Extent& one, const Extent& other) {
    return {std::min(one.least, other.least), std::max(one.most, other.most),
            one.unwritable || other.unwritable, one.lacks_writability || other.lacks_writability};
}

Extent extent_of(trace::Aspects known, std::int64_t pending, bool unwritable) {
    Extent extent =
        known.has(trace::Aspect::counter) ? Extent{pending, pending} : Extent::unknown();
    extent.lacks_writability = !known.has(trace::Aspect::writability);
    extent.unwritable = unwritable && !extent.lacks_writability;
    return extent;
}

}  // namespace

template <typename Value>
std::size_t PendingHistory::Series<Value>::index_at(std::size_t position) const {
    const auto later = std::ranges::upper_bound(changes, position, {}, &Change::position);
    return static_cast<std::size_t>(later - changes.begin());
}

template <typename Value>
void PendingHistory::Series<Value>::set(std::size_t position, const Value& value) {
    if (position == 0) {
        start = value;
    } else if (value != latest()) {
        changes.push_back({position, value});
    }
}

PendingHistory::PendingHistory(const trace::ChannelState& start) {
    extents_.start = extent_of(start.known, start.pending, start.unwritable_bits != 0);
    if (start.known.has(trace::Aspect::marks)) {
        marks_.start = Marks{start.low_mark, start.high_mark};
    }
}

void PendingHistory::note(const trace::Event& event, std::size_t position,
                          const Coverage& coverage) {
    using enum trace::EventKind;
    mind_gaps(position, coverage);
    Extent now = extents_.latest();
    if (const auto pending = as<pending_changed>(event)) {
        now.least = now.most = pending->new_value;
        if (pending->new_value != pending->old_value &&
            !coverage.recorded().has(trace::Aspect::writability)) {
            now.unwritable = false;
            now.lacks_writability = true;
        }
        extents_.set(position, now);
    } else if (const auto bits = as<unwritable_changed>(event)) {
        extents_.set(position, {now.least, now.most, bits->new_value != 0, false});
    } else if (const auto marks = as<marks_set>(event)) {
        // A new channel's first marks count from the start: a jump from none would mean nothing.
        marks_.set(std::exchange(awaits_first_marks_, false) ? 0 : position,
                   Marks{marks->low, marks->high});
    } else if (event.kind == channel_opened) {
        open(position, coverage.recorded());
    } else if (event.kind == channel_found || event.kind == gap) {
        forget(position);
    }
    latest_event_ = position;
}

// Before a channel opens, nothing is pending in it.
void PendingHistory::open(std::size_t position, trace::Aspects recorded) {
    awaits_first_marks_ = latest_event_ == 0;
    extents_.set(latest_event_ == 0 && extents_.changes.empty() ? 0 : position,
                 extent_of(recorded, 0, false));
}

void PendingHistory::forget(std::size_t position) {
    extents_.set(position, Extent::unknown());
    marks_.set(position, std::nullopt);
    awaits_first_marks_ = false;
}

void PendingHistory::mind_gaps(std::size_t end, const Coverage& coverage) {
    const auto gaps = coverage.fresh_starts();
    if (const auto next = std::ranges::upper_bound(gaps, latest_event_);
        next != gaps.end() && *next < end) {
        forget(*next);
    }
}

void PendingHistory::finish(const Coverage& coverage) {
    mind_gaps(std::numeric_limits<std::size_t>::max(), coverage);
    if (const std::size_t leaves = extents_.changes.size() + 1; leaves >= fewest_leaves) {
        tree_.resize(leaves);
        for (std::size_t index = leaves - 1; index > 0; --index) {
            tree_[index] = merged(node(2 * index), node(2 * index + 1));
        }
    }
}

const Extent& PendingHistory::node(std::size_t index) const {
    return index < tree_.size() ? tree_[index] : extents_[index - tree_.size()];
}

Extent PendingHistory::between(std::size_t first, std::size_t last) const {
    std::size_t left = tree_.size() + extents_.index_at(first);
    std::size_t right = tree_.size() + extents_.index_at(last) + 1;
    Extent extent = node(left);
    while (tree_.empty() && left < right) {
        extent = merged(extent, node(left++));
    }
    for (; left < right; left /= 2, right /= 2) {
        if (left % 2 == 1) {
            extent = merged(extent, node(left++));
        }
        if (right % 2 == 1) {
            extent = merged(extent, node(--right));
        }
    }
    return extent;
}

std::optional<Marks> PendingHistory::marks_at(std::size_t position) const {
    return marks_[marks_.index_at(position)];
}

}  // namespace highwater::playback
