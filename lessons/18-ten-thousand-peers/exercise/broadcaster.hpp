#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "highwater/channel/channel_group.hpp"

namespace highwater::lessons {

/// Sends each update to many channels. Every call comes on the event loop that they all share.
class Broadcaster {
public:
    virtual ~Broadcaster() = default;

    virtual void subscribe(Channel& subscriber) = 0;
    virtual void publish(std::string_view update) = 0;

    /// For the dashboard: how many subscribers there are now, and how often one has been skipped.
    [[nodiscard]] virtual std::size_t subscribers() const = 0;
    [[nodiscard]] virtual std::int64_t skipped() const = 0;
};

/// `budget` is the most that the pending bytes of all subscribers may add up to.
std::unique_ptr<Broadcaster> make_broadcaster(EventExecutor& loop,
                                              const ByteBufAllocator& allocator, ByteCount budget);

}  // namespace highwater::lessons
