#pragma once

#include <cstddef>
#include <cstdint>

#include "highwater/live/event_ring.hpp"
#include "highwater/live/settings.hpp"

// What is given to a live connection and asked of it, whatever carries its bytes.
namespace highwater::live {

/// What is fixed for the whole run.
struct EngineOptions {
    /// The producer stops at this many pending bytes, even if it ignores writability.
    ByteCount memory_cap = 8 << 20;
    std::size_t ring_capacity = 20'000;
    /// Is given every event too, until the engine stops.
    trace::Sink* sink = nullptr;
};

/// The connection at one moment. The totals count from the start.
struct Status {
    ByteCount pending = 0;
    bool writable = false;
    ByteCount held = 0;     ///< In the kernel's send buffer.
    ByteCount written = 0;  ///< Total that the producer gave to the channel.
    ByteCount read = 0;     ///< Total that the reader has read.
    std::int64_t times_unwritable = 0;
    /// The producer has stopped at the memory cap. It goes on once the channel is writable again.
    bool at_memory_cap = false;
};

}  // namespace highwater::live
