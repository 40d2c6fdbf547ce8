// For the trace alone: the writes that wait in one handler, in step 2 of their journey.

#pragma once

#include <cstdint>
#include <source_location>

#include "highwater/buffer/message.hpp"
#include "highwater/trace/emit.hpp"

namespace highwater {

/// Internal: adds up what a handler keeps, and reports each change with the line that made it. Only
/// the handler's executor may use it, under a trace::Frame that names the channel.
class Holdings {
public:
    /// One write's part in the sums. It is empty if nobody was recording.
    struct Share {
        std::int64_t messages = 0;
        std::int64_t unweighed = 0;
        ByteCount bytes = 0;
        ByteCount counted = 0;
    };

    explicit Holdings(trace::Id handler = 0) : handler_(handler) {}

    /// `counted` is what the write adds to the channel's pending bytes while it waits.
    [[nodiscard]] Share add(Message& message, ByteCount counted = 0,
                            std::source_location where = std::source_location::current()) {
        return trace::enabled() ? weigh_in(message, counted, where) : Share{};
    }

    void remove(const Share& share, std::source_location where = std::source_location::current()) {
        if (share.messages != 0) {
            change(share, -1, where);
        }
    }

private:
    [[gnu::noinline]] Share weigh_in(Message& message, ByteCount counted,
                                     std::source_location where);
    [[gnu::noinline]] void change(const Share& share, std::int64_t sign,
                                  std::source_location where);

    trace::Id handler_;
    Share sums_;
};

}  // namespace highwater
