// Within step 7 of a write's journey, on the loop: from entries to slices before a system call, and
// from its result back to entries afterwards.

#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Netty: ChannelOutboundBuffer.nioBuffers. It copies no bytes and changes no entry.
Gathered ChannelOutboundBuffer::nio_buffers(std::size_t max_count, ByteCount max_bytes) {
    std::vector<Slice>& slices = empty_slice_array();
    ByteCount bytes = 0;
    for (Entry* entry = flushed_entry_; entry != nullptr && entry != unflushed_entry_;
         entry = entry->next) {
        const ByteBuf* buffer = as_buffer(entry->message.get());
        if (buffer == nullptr) {
            break;  // A file region needs a call of its own, and nothing may overtake it.
        }
        // The first buffer goes whole, however large. Otherwise it could never be sent.
        if (buffer->is_readable() && !slices.empty() &&
            bytes + buffer->readable_bytes() > max_bytes) {
            break;
        }
        bytes += buffer->readable_bytes();
        buffer->append_slices(slices);
        if (slices.size() >= max_count) {
            slices.resize(max_count);
            break;
        }
    }
    return {slices, bytes};
}

// Netty: ChannelOutboundBuffer.removeBytes. The kernel counts bytes and knows nothing of messages.
// Next: remove(), in outbound_removal.cpp.
void ChannelOutboundBuffer::remove_bytes(ByteCount written) {
    // Each removal runs listeners, which may change the list, so ask for the first entry afresh.
    while (ByteBuf* buffer = as_buffer(current())) {
        const ByteCount unsent = buffer->readable_bytes();
        if (unsent > written) {
            // Partly sent. It still holds all its memory, so it keeps all its charge.
            if (written > 0) {
                buffer->skip_bytes(written);
                progress(written);
            }
            return;
        }
        if (written > 0) {
            progress(unsent);
            written -= unsent;
        }
        remove();
    }
}

}  // namespace highwater
