#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/playback/coverage.hpp"

namespace highwater::playback {

/// The least and the most that was pending during some stretch of a run, as far as that is known.
struct Extent {
    std::int64_t least = 0;
    std::int64_t most = 0;
    // Each of these two holds if it did at any time in the stretch.
    bool unwritable = false;
    bool lacks_writability = false;

    [[nodiscard]] static constexpr Extent unknown() {
        using Limits = std::numeric_limits<std::int64_t>;
        return {Limits::max(), Limits::min(), false, true};
    }
    /// If not, `least` and `most` mean nothing.
    [[nodiscard]] bool has_count() const { return least <= most; }

    bool operator==(const Extent&) const = default;
};

struct Marks {
    std::int64_t low = 0;
    std::int64_t high = 0;

    bool operator==(const Marks&) const = default;
};

/// One channel's counter over a whole run. Any stretch is summed up in logarithmic time, so that a
/// plot costs the same however long the run is. That of a quiet channel allocates nothing.
class PendingHistory {
public:
    /// Of a channel of which nothing is known yet.
    PendingHistory() = default;
    explicit PendingHistory(const trace::ChannelState& start);

    /// Takes the channel's events in order; `position` counts the event itself.
    void note(const trace::Event& event, std::size_t position, const Coverage& coverage);
    /// Call it once, after the last note().
    void finish(const Coverage& coverage);

    /// REQUIRES: first <= last.
    [[nodiscard]] Extent between(std::size_t first, std::size_t last) const;
    /// Nothing, where they are not known.
    [[nodiscard]] std::optional<Marks> marks_at(std::size_t position) const;

private:
    /// A value at position zero, and each change of it.
    template <typename Value>
    struct Series {
        struct Change {
            std::size_t position;
            Value value;
        };

        Value start;
        std::vector<Change> changes;

        /// Index zero is the start.
        [[nodiscard]] const Value& operator[](std::size_t index) const {
            return index == 0 ? start : changes[index - 1].value;
        }
        [[nodiscard]] const Value& latest() const { return (*this)[changes.size()]; }
        [[nodiscard]] std::size_t index_at(std::size_t position) const;
        void set(std::size_t position, const Value& value);
    };

    void open(std::size_t position, trace::Aspects recorded);
    void forget(std::size_t position);
    /// Forgets all at the first fresh start since the latest event, if it is before `end`.
    void mind_gaps(std::size_t end, const Coverage& coverage);
    [[nodiscard]] const Extent& node(std::size_t index) const;

    Series<Extent> extents_{Extent::unknown(), {}};
    Series<std::optional<Marks>> marks_{};
    /// The inner nodes of a segment tree whose leaves are `extents_`. A short series has none.
    std::vector<Extent> tree_;
    std::size_t latest_event_ = 0;
    bool awaits_first_marks_ = false;
};

}  // namespace highwater::playback
