// How entries end: sent, failed, or closed on.

#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Netty: ChannelOutboundBuffer.progress
void ChannelOutboundBuffer::progress(ByteCount amount) {
    const trace::Frame frame("ChannelOutboundBuffer::progress");
    Entry* entry = flushed_entry_;
    entry->focus_trace();
    entry->progress += amount;
    entry->promise.try_progress(entry->progress, entry->total);
}

// Netty: ChannelOutboundBuffer.remove
bool ChannelOutboundBuffer::remove() {
    if (flushed_entry_ == nullptr) {
        return false;
    }
    finish_first_flushed(nullptr, Notify::now);
    return true;
}

void ChannelOutboundBuffer::finish_first_flushed(const Cause& cause, Notify notify) {
    const trace::Frame frame("ChannelOutboundBuffer::remove");
    Entry* entry = flushed_entry_;
    entry->focus_trace();
    // Unlinked first, so that nothing which a listener does can reach it.
    remove_entry(entry);
    if (!entry->cancelled) {
        // In this order. A listener finds its message gone, but still counted: the channel can be
        // unwritable even after its last byte has left.
        entry->message.reset();
        complete(entry->promise, cause);
        decrement_pending_outbound_bytes(entry->pending_size, notify);
    }
    entry->recycle();
}

// Netty: ChannelOutboundBuffer.failFlushed
void ChannelOutboundBuffer::fail_flushed(const Cause& cause, Notify notify) {
    // A listener may close the channel, which comes here again. The outer call does the work.
    if (std::exchange(in_fail_, true)) {
        return;
    }
    const trace::Frame frame("ChannelOutboundBuffer::fail_flushed");
    while (flushed_entry_ != nullptr) {
        finish_first_flushed(cause, notify);
    }
    in_fail_ = false;
}

// Netty: ChannelOutboundBuffer.close
void ChannelOutboundBuffer::close(const Cause& cause) {
    if (in_fail_) {
        channel_.post(channel_.loop(), "close buffer", [this, cause] { close(cause); });
        return;
    }
    const trace::Frame frame("ChannelOutboundBuffer::close");
    in_fail_ = true;
    while (Entry* entry = unflushed_entry_) {
        entry->focus_trace();
        unflushed_entry_ = entry->next;
        if (entry == tail_entry_) {
            tail_entry_ = nullptr;
        }
        decrement_pending_outbound_bytes(entry->pending_size, Notify::never);
        entry->message.reset();
        complete(entry->promise, cause);
        entry->recycle();
    }
    in_fail_ = false;
}

void ChannelOutboundBuffer::discard() {
    Entry* entry = flushed_entry_ != nullptr ? flushed_entry() : unflushed_entry();
    flushed_entry_.reset(0);
    unflushed_entry_.reset(0);
    tail_entry_.reset(0);
    flushed_.reset(0);
    while (entry != nullptr) {
        Entry* next = entry->next;
        entry->recycle();
        entry = next;
    }
}

void ChannelOutboundBuffer::complete(const ConfinedPromise& promise, const Cause& cause) const {
    if (!cause) {
        promise.try_success();
    } else if (release_.reports_void_failures || !promise.is_void()) {
        promise.try_failure(cause);
    }
}

}  // namespace highwater
