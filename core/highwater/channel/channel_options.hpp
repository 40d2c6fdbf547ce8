#pragma once

#include <cstdint>

#include "highwater/buffer/allocator.hpp"
#include "highwater/buffer/size_estimator.hpp"
#include "highwater/channel/release.hpp"

namespace highwater {

/// Netty: WriteBufferWaterMark. The channel turns unwritable above `high`, and writable again only
/// below `low`. The gap keeps it from flapping with every message. 0 <= low <= high.
struct alignas(std::int64_t) WaterMarks {
    std::int32_t low = 32 * 1024;
    std::int32_t high = 64 * 1024;

    bool operator==(const WaterMarks&) const = default;
};

/// How a channel starts out (Netty: ChannelConfig).
struct ChannelOptions {
    /// Whose behaviour to follow. It must outlive the channel.
    const Release* release = &netty_4_2_7;
    WaterMarks water_marks{};
    /// The most system calls of one flush before other work gets its turn. At least 1.
    int write_spin_count = 16;
    /// Whether an I/O error on writing closes the channel, or only its output.
    bool auto_close = true;
    ByteBufAllocator allocator{};
    MessageSizeEstimator estimator = default_size_estimate;
};

}  // namespace highwater
