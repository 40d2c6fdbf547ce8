#pragma once

#include <cstdint>

#include "highwater/channel/channel_options.hpp"

namespace highwater::live {

/// What can be changed while a live connection runs. Rates are in bytes a second.
struct Settings {
    static constexpr ByteCount min_message_size = 16;
    static constexpr ByteCount max_message_size = 1 << 20;
    static constexpr ByteCount max_rate = 100 << 20;
    static constexpr std::int32_t max_high_mark = 4 << 20;
    static constexpr std::int32_t min_send_buffer_size = 4096;
    static constexpr std::int32_t max_send_buffer_size = 4 << 20;

    ByteCount message_size = 4096;
    ByteCount write_rate = 128 << 10;
    ByteCount read_rate = 48 << 10;
    bool reader_stalled = false;
    /// Whether the producer writes from the event loop, or from a thread of its own, "app".
    bool on_loop = false;
    bool respect_writability = true;
    WaterMarks water_marks{};
    /// SO_SNDBUF. Linux holds up to about twice this, and caps it at net.core.wmem_max.
    std::int32_t send_buffer_size = 16 << 10;

    /// Throws std::runtime_error, with a text that is fit to show, if a value is out of range.
    void check() const;

    bool operator==(const Settings&) const = default;
};

}  // namespace highwater::live
