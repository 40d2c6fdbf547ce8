#include "highwater/scenario/budget.hpp"

#include <numeric>

#include "highwater/channel/transport.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/text/scenario_words.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::scenario {

Cost cost_of(const Action& action) {
    const auto* write = std::get_if<Write>(&action.what);
    if (write == nullptr) {
        return {.bytes = action.is(Call::send) ? action.amount : 0};
    }
    const ByteCount bytes = std::reduce(write->sizes.begin(), write->sizes.end());
    const std::int64_t buffers = write->payload == Payload::chunked
                                     ? (bytes + write->chunk_size - 1) / write->chunk_size
                                     : std::ssize(write->sizes);
    return {std::max<std::int64_t>(buffers, 1), bytes};
}

void Budget::count(const Cost& cost) {
    played_.actions += cost.actions;
    played_.bytes += cost.bytes;
}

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
    ++channels_visited_;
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
    if (channels_visited_ > limits::channels_visited) {
        return words::too_many_channel_visits.fact(limits::channels_visited);
    }
    if (played_.actions > limits::actions) {
        return words::too_many_played.fact(limits::actions);
    }
    if (played_.bytes > limits::total_bytes) {
        return words::too_much_in_all.fact(limits::total_bytes, words::of_message_bytes);
    }
    if (blocked_milliseconds_ > limits::blocked_milliseconds) {
        return words::too_much_in_all.fact(limits::blocked_milliseconds, words::of_blocked_time);
    }
    if (deepest_nesting_ > limits::nested_reactions) {
        return words::nested_too_deep.fact(limits::nested_reactions);
    }
    if (recorder_ != nullptr && recorder_->overflowed()) {
        return words::too_many_events.fact(trace::max_events);
    }
    return std::nullopt;
}

}  // namespace highwater::scenario
