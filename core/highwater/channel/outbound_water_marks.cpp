// The count that follows a write all along its journey: up and down again for the task (step 3), up
// for the entry (step 5), and down when that is done (step 8). Any thread may be here.

#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Netty: ChannelOutboundBuffer.incrementPendingOutboundBytes. The count and the bit change in two
// steps, with no lock, so for a moment they can disagree.
void ChannelOutboundBuffer::increment_pending_outbound_bytes(ByteCount size, Notify notify) {
    if (size == 0) {
        return;
    }
    // The mark is no cap. The bytes are counted and kept, however far above it they go.
    const ByteCount pending = total_pending_size_.add_and_get(size);
    const ByteCount high = water_marks().high;
    if (release_.marks_are_inclusive ? pending >= high : pending > high) {
        set_unwritable(water_mark_bit, notify);
    }
}

// Netty: ChannelOutboundBuffer.decrementPendingOutboundBytes. Between the marks, the bit stays as
// it is.
void ChannelOutboundBuffer::decrement_pending_outbound_bytes(ByteCount size, Notify notify) {
    if (size == 0) {
        return;
    }
    const ByteCount pending = total_pending_size_.add_and_get(-size);
    const ByteCount low = water_marks().low;
    if (notify != Notify::never &&
        (release_.marks_are_inclusive ? pending <= low : pending < low)) {
        set_writable(water_mark_bit, notify);
    }
}

// Netty: ChannelOutboundBuffer.setUserDefinedWritability. For a handler that holds writes back.
void ChannelOutboundBuffer::set_user_defined_writability(int index, bool writable) {
    const std::uint32_t bit = std::uint32_t{1} << index;
    if (writable) {
        set_writable(bit, Notify::posted);
    } else {
        set_unwritable(bit, Notify::posted);
    }
}

// Several threads may get here at once. Only one of them finds the word zero, and that one fires.
void ChannelOutboundBuffer::set_unwritable(std::uint32_t bits, Notify notify) {
    const std::uint32_t before = unwritable_.fetch_or(bits);
    if (before == 0) {
        fire_channel_writability_changed(notify);
    }
}

// While any other bit is set, the channel stays unwritable, and there is nothing to tell.
void ChannelOutboundBuffer::set_writable(std::uint32_t bits, Notify notify) {
    const std::uint32_t before = unwritable_.fetch_and(~bits);
    if (before == bits) {
        fire_channel_writability_changed(notify);
    }
}

}  // namespace highwater
