#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "highwater/trace/trace.hpp"

namespace highwater::playback {

/// Whether all that was known ends here: at a gap in every channel, or at a whole checkpoint.
[[nodiscard]] bool starts_afresh(const trace::Event& event);

/// What the recorder of a run looked at, and where it lost events.
class Coverage {
public:
    explicit Coverage(const trace::Trace& trace);

    [[nodiscard]] trace::Aspects recorded() const { return recorded_; }
    /// The positions of the gaps that concern every channel.
    [[nodiscard]] std::span<const std::size_t> common_gaps() const { return common_gaps_; }
    /// Those of the events at which the run starts afresh.
    [[nodiscard]] std::span<const std::size_t> fresh_starts() const { return fresh_starts_; }
    /// The positions of the gaps that concern one channel alone.
    [[nodiscard]] std::span<const std::size_t> gaps_of(trace::Id channel) const;

private:
    trace::Aspects recorded_;
    std::vector<std::size_t> common_gaps_;
    std::vector<std::size_t> fresh_starts_;
    std::map<trace::Id, std::vector<std::size_t>> own_gaps_;
};

}  // namespace highwater::playback
