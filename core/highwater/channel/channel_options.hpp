// The settings that a write meets on its journey.

#pragma once

#include <cstdint>
#include <string>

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
    /// Whether a write from another thread counts while it waits in the task queue (Netty:
    /// io.netty.transport.estimateSizeOnSubmit). If not, the marks cannot see that queue grow.
    bool charge_on_submit = true;
    /// Whether the channel reads whatever arrives, or only when Channel::read asks.
    bool auto_read = true;
    /// Whether the end of the input fires ChannelInputShutdownEvent, or closes the channel.
    bool allow_half_closure = false;
    /// The largest buffer that channel_read is given. At least 1.
    std::int32_t max_bytes_per_read = 65'536;
    ByteBufAllocator allocator{};
    MessageSizeEstimator estimator = default_size_estimate;
    /// What the viewer calls the channel, such as "to the client".
    std::string name{};
    /// Internal: the buffer for a read shrinks no further than this.
    std::int32_t min_bytes_per_read = 64;
};

/// Internal: each throws std::invalid_argument for a value that is out of its range.
void check(WaterMarks marks);
void check(const ChannelOptions& options);

}  // namespace highwater
