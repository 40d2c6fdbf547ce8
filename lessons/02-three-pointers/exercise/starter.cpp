// The list of the outbound buffer. When you check it, this file takes the place of the port's own.
//
//     flushed_entry_            unflushed_entry_   tail_entry_
//           |                          |               |
//           v                          v               v
//         [ m1 ] ---> [ m2 ] ---> [ m3 ] --------> [ m4 ] ---> nullptr
//         `--- flushed_ = 2 ---'
//
// Each pointer is nullptr when there is no such entry. These four fields and an entry's `next`
// report every change to the stage. Use them as plain pointers and a plain int, but write
// `flushed_ += 1` for `++`, `Entry* entry = tail_entry_` for `auto`, and an `if` for `?:`.
//
// Charging and refunding can call the application, which may write, flush or close at once. So the
// picture above has to be true whenever you charge or refund.
#include <utility>

#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Appends an unflushed entry, and charges for it.
//
//     increment_pending_outbound_bytes(entry->pending_size, Notify::now);   charges
void ChannelOutboundBuffer::add_message(Ref<Message> message, ByteCount size,
                                        const Promise& promise) {
    Entry* entry = Entry::new_instance(release_, std::move(message), size, promise);
    // TODO: link it in, and charge for it.
}

// Turns every unflushed entry into a flushed one, whose write can no longer be cancelled. An entry
// that is cancelled already is emptied and refunded, but stays linked and counts as flushed.
//
//     entry->promise.set_uncancellable()                      false if it is cancelled already
//     entry->cancel()                                         empties it, and returns its charge
//     decrement_pending_outbound_bytes(charge, Notify::now);  refunds
void ChannelOutboundBuffer::add_flush() {
    // TODO
}

// Unlinks `entry`, which is the first flushed one, and leaves no pointer on it. The caller does the
// rest: it completes the promise, refunds the charge and recycles the entry.
void ChannelOutboundBuffer::remove_entry(Entry* entry) {
    // TODO
}

}  // namespace highwater
