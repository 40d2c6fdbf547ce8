#pragma once

#include <cstddef>
#include <cstdint>

#include "visualizer/diagnosis/loop_summary.hpp"
#include "visualizer/diagnosis/reading.hpp"
#include "visualizer/diagnosis/scene.hpp"
#include "visualizer/diagnosis/sightings.hpp"
#include "visualizer/diagnosis/thresholds.hpp"

namespace highwater::diagnosis {

/// How much waits where in one channel, without ever walking its list; and when that was worst.
class Levels {
public:
    /// True if a new reading is due once the event is folded in.
    [[nodiscard]] bool note(const Scene& scene, const Clocks& clocks);
    void pass_time(std::size_t position, const Clocks& clocks);
    /// `listed` is what the channel has in the tasks that the snapshot lists.
    void read(const trace::ChannelState& channel, const trace::Load& listed, std::size_t position,
              const Clocks& clocks);
    /// Starts again from what a checkpoint or a gap has left.
    void adopt(const trace::ChannelState& channel, std::int64_t tasks, const Clocks& clocks,
               const Sighting& sighting, const Lapse& lapse);
    void finish(const Clocks& clocks);

    [[nodiscard]] const Reading& latest() const { return latest_; }

    std::int64_t most_held = 0;
    std::int64_t message_bytes = 0;    ///< Their mean, when it held most.
    bool has_unweighed_tasks = false;  ///< At any time.
    std::int64_t last_uncounted = 0;   ///< In handlers, when that was last known.
    Peak overfull;                     ///< By writes to an unwritable channel.
    Peak underestimated;               ///< In tasks.
    Peak hidden;                       ///< In handlers and file regions.
    Spell stall{threshold::stall_ns};
    Spell backlog{threshold::long_wait_ns};

private:
    [[nodiscard]] bool note_list(const Scene& scene);
    [[nodiscard]] bool note_socket(const Scene& scene, const Clocks& clocks);
    void read_handlers(const trace::ChannelState& channel);
    void offer_to_peaks();

    Reading latest_;
    Counted counted_;
    bool awaits_selector_ = false;
    bool writes_files_ = false;
};

}  // namespace highwater::diagnosis
