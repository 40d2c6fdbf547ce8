#pragma once

#include <cstddef>
#include <cstdint>

#include "visualizer/diagnosis/loop_summary.hpp"
#include "visualizer/diagnosis/reading.hpp"
#include "visualizer/diagnosis/scene.hpp"
#include "visualizer/diagnosis/sightings.hpp"
#include "visualizer/diagnosis/thresholds.hpp"
#include "visualizer/diagnosis/write_order.hpp"

namespace highwater::diagnosis {

/// One channel's flushes: those that nobody asks for, those that never arrive, and too many.
class Flushes {
public:
    enum class Fate : std::uint8_t { on_its_way, swallowed, rejected, came_early };

    struct Loss {
        Fate fate = Fate::on_its_way;
        trace::NameId swallower = 0;
    };

    /// What happened within one second.
    struct Burst {
        std::size_t position = 0;
        std::int64_t from_ns = 0;
        std::int64_t lone_flushes = 0;  ///< Of one small message, with no answer since the last.
        std::int64_t lone_bytes = 0;
        std::int64_t system_calls = 0;
    };

    void note(const Scene& scene, const Reading& reading, const WriteOrder& order);
    void pass_time(const Reading& reading, const Clocks& clocks);
    void settle(const Reading& reading, const Clocks& clocks);
    void forget();
    void resample(const trace::ChannelState& channel, const Sighting& sighting, const Lapse& lapse,
                  const Clocks& clocks, std::size_t position);
    void finish(const Reading& reading, const Clocks& clocks);

    Spell unasked{threshold::long_wait_ns};  ///< Entries wait, and nobody has called flush.
    Spell lost{threshold::long_wait_ns};     ///< Somebody has, and nothing is bringing it.
    Loss loss;                               ///< Of the worst of `lost`.
    Burst busiest;

private:
    void note_way(const Scene& scene, const Reading& reading, const WriteOrder& order);
    void note_rate(const Scene& scene, const Reading& reading);

    bool is_owed_ = false;  // A flush was called after the write of some unflushed entry.
    std::size_t last_called_ = 0;
    Loss latest_;  // What became of the latest flush.
    Burst burst_;
    bool is_answered_ = true;
};

}  // namespace highwater::diagnosis
