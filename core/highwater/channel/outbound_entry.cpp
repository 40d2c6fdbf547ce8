#include "highwater/channel/outbound_entry.hpp"

#include <utility>

#include "highwater/buffer/allocator.hpp"
#include "highwater/buffer/size_estimator.hpp"

namespace highwater {
namespace {

using trace::EventKind;

// Entries never leave their loop, so the batch may hold them all. Netty's holds 32, and the rest
// pay an atomic step for the queue.
constinit Recycler<Entry> entry_recycler("Entry", {.batch = 4096});

}  // namespace

Entry* Entry::new_instance(const Release& release, Ref<Message> message, ByteCount estimate,
                           const Promise& promise) {
    Entry* entry = entry_recycler.get(release.recycler).release();
    entry->trace_id = trace::next_id(trace::Series::entry);
    entry->trace_message_ = message->trace_id();
    entry->next.reset(entry->trace_id);
    entry->progress.reset(entry->trace_id);
    entry->pending_size = estimate + release.entry_overhead;
    entry->total = total_bytes(*message);
    entry->cancelled = false;
    entry->first_gathered_at.reset();
    entry->message = std::move(message);
    entry->promise = promise;
    entry->focus_trace();
    trace::emit(EventKind::entry_created, entry->trace_id, entry->message->form(), entry->total,
                entry->pending_size);
    return entry;
}

ByteCount Entry::cancel() {
    focus_trace();
    trace::emit(EventKind::entry_cancelled, trace_id);
    cancelled = true;
    message = ByteBufAllocator::empty_buffer();
    total = 0;
    return std::exchange(pending_size, 0);
}

void Entry::recycle() {
    message.reset();
    promise = Promise();
    trace::emit(EventKind::entry_recycled, trace_id);
    ObjectPool::give_back(*this);
}

}  // namespace highwater
