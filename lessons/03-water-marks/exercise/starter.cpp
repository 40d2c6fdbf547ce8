// The water marks. When you check it, this file takes the place of the port's own.
//
// Any thread may call these functions, so both fields are atomic. Each of these is one indivisible
// step: use what it returns, and do not read the field again, since by then it may have changed.
//
//     total_pending_size_.add_and_get(delta)   adds, and returns the new count
//     unwritable_.fetch_or(bits)               sets those bits, and returns the old word
//     unwritable_.fetch_and(~bits)             clears those bits, and returns the old word
//
// You also have:
//
//     water_marks().low, water_marks().high
//     water_mark_bit                             bit 0 of the word
//     release_.marks_are_inclusive               true for 4.0.29, where reaching a mark is enough
//     fire_channel_writability_changed(notify)   fires the event, now or from a task
#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Adds `size` to the count, and sets the water marks' bit if the count is above the high mark.
// A size of zero changes nothing at all.
void ChannelOutboundBuffer::increment_pending_outbound_bytes(ByteCount size, Notify notify) {
    // TODO
}

// Subtracts `size`, and clears that bit if the count is below the low mark. A size of zero changes
// nothing at all. With Notify::never the channel is closing: the count falls, and the bit stays.
void ChannelOutboundBuffer::decrement_pending_outbound_bytes(ByteCount size, Notify notify) {
    // TODO
}

// Clears bit `index` (1 to 31) if `writable`, and otherwise sets it. The event, if there is one, is
// always Notify::posted.
void ChannelOutboundBuffer::set_user_defined_writability(int index, bool writable) {
    // TODO
}

// Sets `bits` in the word, and fires the event if that made a writable channel unwritable.
void ChannelOutboundBuffer::set_unwritable(std::uint32_t bits, Notify notify) {
    // TODO
}

// Clears `bits` in the word, and fires the event if that made an unwritable channel writable.
void ChannelOutboundBuffer::set_writable(std::uint32_t bits, Notify notify) {
    // TODO
}

}  // namespace highwater
