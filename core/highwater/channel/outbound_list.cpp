// Steps 5 and 6 of a write's journey: it joins the list, and waits until Channel::flush, in
// channel.cpp, leads to add_flush. All of it is on the loop. outbound_buffer.hpp has a picture of
// the list.

#include <utility>

#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Netty: ChannelOutboundBuffer.addMessage. The write ends here, with nothing sent.
void ChannelOutboundBuffer::add_message(Ref<Message> message, ByteCount size,
                                        const Promise& promise) {
    Entry* entry = Entry::new_instance(release_, std::move(message), size, promise);
    if (tail_entry_ != nullptr) {
        tail_entry_->next = entry;
    }
    tail_entry_ = entry;
    if (unflushed_entry_ == nullptr) {
        unflushed_entry_ = entry;
    }

    // The charge comes last. It can call a handler, which has to find the list whole.
    increment_pending_outbound_bytes(entry->pending_size, Notify::now);
}

// Netty: ChannelOutboundBuffer.addFlush. No entry moves; only the boundary does.
void ChannelOutboundBuffer::add_flush() {
    while (Entry* entry = unflushed_entry_) {
        if (flushed_entry_ == nullptr) {
            flushed_entry_ = entry;
        }
        // Netty moves this pointer only after the loop. A handler that flushes from the refund
        // below then counts the same entries twice, and the event loop hangs.
        unflushed_entry_ = entry->next;
        flushed_ += 1;

        // Part of it may be on the wire soon, so this is the last moment to cancel a write.
        if (!entry->promise.set_uncancellable()) {
            decrement_pending_outbound_bytes(entry->cancel(), Notify::now);
        }
    }
}

// Netty: ChannelOutboundBuffer.removeEntry. For step 8. Entries leave only from the front.
void ChannelOutboundBuffer::remove_entry(Entry* entry) {
    flushed_ -= 1;
    if (flushed_ > 0) {
        flushed_entry_ = entry->next;
        return;
    }
    // The next entry, if there is one, still waits for its flush.
    flushed_entry_ = nullptr;
    if (entry == tail_entry_) {
        tail_entry_ = nullptr;
    }
}

}  // namespace highwater
