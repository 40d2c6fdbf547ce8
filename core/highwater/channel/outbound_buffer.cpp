// Beside steps 5 to 8 of the journey: telling the handlers about writability, and answering
// questions about it.

#include "highwater/channel/outbound_buffer.hpp"

#include <algorithm>

#include "highwater/channel/channel.hpp"

namespace highwater {

ChannelOutboundBuffer::ChannelOutboundBuffer(Channel& channel)
    : channel_(channel), release_(channel.release()) {}

WaterMarks ChannelOutboundBuffer::water_marks() const { return channel_.water_marks(); }

// Netty: ChannelOutboundBuffer.fireChannelWritabilityChanged. The event carries no value and is
// never taken back, so by the time a posted one arrives, it may be old news.
void ChannelOutboundBuffer::fire_channel_writability_changed(Notify notify) {
    trace::emit(Kind::writability_fired, 0, notify == Notify::posted);
    ChannelHandlerContext& head = channel_.pipeline().head();
    if (notify == Notify::posted) {
        const trace::Frame frame("ChannelOutboundBuffer::fire_channel_writability_changed",
                                 channel_.trace_about());
        channel_.post(channel_.loop(), "writability",
                      [&head] { head.fire_channel_writability_changed(); });
    } else {
        head.fire_channel_writability_changed();
    }
}

// Netty: ChannelOutboundBuffer.bytesBeforeUnwritable. For any thread. It is in the units of the
// count, so each message uses up its overhead as well as its bytes.
ByteCount ChannelOutboundBuffer::bytes_before_unwritable() const {
    const ByteCount distance =
        water_marks().high - total_pending_write_bytes() + release_.distance_bias;
    return is_writable() ? std::max<ByteCount>(distance, 0) : 0;
}

// Netty: ChannelOutboundBuffer.bytesBeforeWritable. It is zero if only a user's bit is to blame.
ByteCount ChannelOutboundBuffer::bytes_before_writable() const {
    const ByteCount distance =
        total_pending_write_bytes() - water_marks().low + release_.distance_bias;
    return is_writable() ? 0 : std::max<ByteCount>(distance, 0);
}

ByteCount ChannelOutboundBuffer::current_progress() const {
    return flushed_entry_ != nullptr ? ByteCount{flushed_entry_->progress} : 0;
}

void ChannelOutboundBuffer::for_each_flushed_message(
    const std::function<bool(Message&)>& visit) const {
    for (Entry* entry = flushed_entry_; entry != nullptr && entry != unflushed_entry_;
         entry = entry->next) {
        if (!entry->cancelled && !visit(*entry->message)) {
            return;
        }
    }
}

std::vector<Slice>& ChannelOutboundBuffer::empty_slice_array() {
    static thread_local std::vector<Slice> slices;
    slices.clear();
    return slices;
}

}  // namespace highwater
