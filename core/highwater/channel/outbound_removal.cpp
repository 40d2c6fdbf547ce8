// Step 8, the end of a write's journey: its entry is sent, failed, or closed on. All of it is on
// the loop, and listeners run in the middle of it.

#include <utility>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/outbound_buffer.hpp"

namespace highwater {

// Netty: ChannelOutboundBuffer.progress. It refunds nothing: only a whole entry does.
void ChannelOutboundBuffer::progress(ByteCount amount) {
    const trace::Frame frame("ChannelOutboundBuffer::progress");
    Entry* entry = flushed_entry_;
    entry->focus_trace();
    entry->progress += amount;
    entry->promise.try_progress(entry->progress, entry->total);
}

// Netty: ChannelOutboundBuffer.remove. The kernel has taken the last byte, which is all that
// success means. The peer may never read it.
bool ChannelOutboundBuffer::remove() {
    if (flushed_entry_ == nullptr) {
        return false;
    }
    finish_first_flushed(nullptr, Notify::now);
    return true;
}

// Netty: ChannelOutboundBuffer.remove and remove0. A null `cause` is success. Promise::try_success
// leads to PromiseState::succeed and then notify_listeners, in loop/promise_state.cpp.
void ChannelOutboundBuffer::finish_first_flushed(const Cause& cause, Notify notify) {
    const trace::Frame frame("ChannelOutboundBuffer::finish_first_flushed");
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

// Netty: ChannelOutboundBuffer.failFlushed. For a close or a write error. One that is partly sent
// fails like the rest.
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

// Netty: ChannelOutboundBuffer.close. If a listener of fail_flushed leads here, it waits for a
// task, so that promises fail in the order of their writes.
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

// Not in Netty, which leaves a forgotten buffer to the collector.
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

// Netty: safeSuccess and safeFail. Netty logs a promise that somebody else has completed.
void ChannelOutboundBuffer::complete(const Promise& promise, const Cause& cause) const {
    if (!cause) {
        promise.try_success();
    } else if (release_.reports_void_failures || !promise.is_void()) {
        promise.try_failure(cause);
    }
}

}  // namespace highwater
