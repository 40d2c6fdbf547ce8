#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "highwater/trace/trace.hpp"
#include "visualizer/diagnosis/reading.hpp"
#include "visualizer/diagnosis/scene.hpp"
#include "visualizer/diagnosis/sightings.hpp"

// What a thread was in the middle of when it wrote: a read, or another write or flush.
namespace highwater::diagnosis {

/// In rising order of surprise.
enum class Nesting : std::uint8_t { none, in_selectors_flush, in_flush, in_write };

/// By frame: what a write that is called there interrupts.
[[nodiscard]] std::vector<Nesting> nesting_of_frames(const trace::Tables& tables);

class WriteCauses {
public:
    struct Nested {
        Nesting nesting = Nesting::none;
        std::size_t position = 0;
        trace::Id message = 0;
    };

    /// Reads that led to writes, in one stretch of being unwritable.
    struct Flood {
        trace::Id source = 0;
        std::int64_t rounds = 0;
        std::int64_t writes = 0;
        std::int64_t added = 0;  ///< To what the channel holds, since the first of them.
    };

    /// `read_round` numbers the round of reads that the event's thread is in.
    void note(const Scene& scene, const Reading& reading, Nesting nesting, std::size_t read_round);
    void settle(const Reading& reading);
    void resample(const Sighting& sighting, const Reading& reading);
    void forget() { current_ = {}; }

    /// There was a flood, and reads led to most of the writes that met an unwritable channel.
    [[nodiscard]] bool is_filled_by_reads() const {
        return at_flood.get() != nullptr && late_.by_reads > late_.all / 2;
    }

    Nested nested;  ///< The first of the most surprising sort.
    std::int64_t nested_writes = 0;
    Flood flood;
    Peak at_flood;

private:
    struct Writes {
        std::int64_t all = 0;
        std::int64_t by_reads = 0;
    };

    void count_late_writes(const Sighting& sighting, const Reading& reading);

    Writes late_;
    std::optional<Writes> sampled_;  // By the last sample, if the channel was unwritable in it.
    Flood current_;
    std::size_t last_round_ = 0;
    std::int64_t held_before_ = 0;
    bool is_writing_a_read_ = false;
};

}  // namespace highwater::diagnosis
