#include "highwater/scenario/budget.hpp"

#include "highwater/channel/transport.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/text/scenario_words.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::scenario {

void Budget::count_system_call(const Channel& channel, const sim::SocketCall& call) {
    ++system_calls_;
    buffers_visited_ += static_cast<std::int64_t>(call.slices);
    const ChannelOutboundBuffer* buffer = channel.outbound_buffer();
    if (buffer == nullptr || call.is_file) {
        return;
    }
    // An empty buffer gives no slice, yet gathering has to step over it each time.
    ByteCount left = call.offered;
    for (const Entry* entry = buffer->flushed_entry();
         entry != nullptr && entry != buffer->unflushed_entry() && left >= 0; entry = entry->next) {
        const ByteBuf* bytes = as_buffer(entry->message.get());
        if (bytes == nullptr) {
            break;
        }
        left -= bytes->readable_bytes();
        buffers_visited_ += bytes->is_readable() ? 0 : 1;
    }
}

void Budget::count_state_line(const Channel& channel) {
    if (const ChannelOutboundBuffer* buffer = channel.outbound_buffer()) {
        buffers_visited_ += buffer->size();
        for (const Entry* entry = buffer->unflushed_entry(); entry != nullptr;
             entry = entry->next) {
            ++buffers_visited_;
        }
    }
}

std::optional<text::Fact> Budget::overrun() const {
    if (system_calls_ > limits::system_calls) {
        return words::too_many_calls.fact(limits::system_calls);
    }
    if (buffers_visited_ > limits::buffers_visited) {
        return words::too_many_visits.fact(limits::buffers_visited);
    }
    if (recorder_ != nullptr && recorder_->overflowed()) {
        return words::too_many_events.fact(trace::max_events);
    }
    return std::nullopt;
}

}  // namespace highwater::scenario
