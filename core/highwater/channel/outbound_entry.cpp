// An entry's life, from step 5 of the journey to step 8. All of it is on the loop.

#include "highwater/channel/outbound_entry.hpp"

#include <utility>

#include "highwater/buffer/allocator.hpp"
#include "highwater/buffer/size_estimator.hpp"

namespace highwater {
namespace {

using trace::EventKind;

// Entries never leave their loop, so it may keep them all at hand. Netty's batch holds 32, and the
// rest pay an atomic step for the queue.
constinit Recycler<Entry> entry_recycler("Entry", {.spares = 4096});

}  // namespace

// Netty: Entry.newInstance. The charge is fixed here, so the refund will match it, whatever is sent
// in between.
Entry* Entry::new_instance(const Release& release, Ref<Message> message, ByteCount estimate,
                           const Promise& promise) {
    Entry* entry = entry_recycler.get(release.recycler).detach();
    entry->total = total_bytes(*message);
    entry->message = std::move(message);
    entry->promise = promise;
    entry->pending_size = estimate + release.entry_overhead;
    if (trace::enabled()) {
        entry->trace_as_new();
    }
    return entry;
}

// Netty: Entry.cancel. The list has no links backwards, so the entry stays, and is sent as nothing.
ByteCount Entry::cancel() {
    focus_trace();
    trace::emit(EventKind::entry_cancelled, trace_id);
    cancelled = true;
    message = ByteBufAllocator::empty_buffer();
    total = 0;
    return std::exchange(pending_size, 0);
}

// Netty: Entry.recycle. It clears all that new_instance does not set.
void Entry::recycle() {
    message.reset();
    promise = Promise();
    next.reset(0);
    progress.reset(0);
    cancelled = false;
    first_gathered_at.reset();
    trace::emit(EventKind::entry_recycled, trace_id);
    ObjectPool::give_back(*this);
}

// A duplicate that the head has made has no number. It belongs to the write that is under way.
void Entry::trace_as_new() {
    trace_id = trace::next_id(trace::Series::entry);
    trace_message_ = message->trace_id() != 0 ? message->trace_id() : trace::current_message();
    next.reset(trace_id);
    progress.reset(trace_id);
    focus_trace();
    trace::emit(EventKind::entry_created, trace_id, message->form(), total, pending_size);
}

}  // namespace highwater
