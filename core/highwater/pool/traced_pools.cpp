// For the trace alone: what leaves a pool, what comes back, and where it is kept.

#include "highwater/pool/traced_pools.hpp"

#include <utility>

namespace highwater {

Recyclable& TracedClassicPool::get() {
    Recyclable& object = ClassicPool::get();
    trace_taken(object);
    return object;
}

void TracedClassicPool::recycle(Recyclable& object) {
    trace_returned(object);
    ClassicPool::recycle(object);
}

TracedLocalPool::TracedLocalPool(const PoolSpec& spec, const ThreadContext& owner)
    : LocalPool(spec, owner) {
    if (batch_capacity_ > 0) {
        trace_size(trace::EventKind::pool_batch_set, 0);
    }
    trace_size(trace::EventKind::pool_queue_set, 0);
}

Recyclable& TracedLocalPool::get() {
    Recyclable& object = LocalPool::get();
    if (trace::enabled()) {
        trace_stores();
        trace_taken(object);
        if (!object.was_used_before()) {
            trace_verdict(trace::EventKind::pool_filtered, object, object.admitted);
        }
    }
    return object;
}

void TracedLocalPool::recycle(Recyclable& object) {
    if (!trace::enabled()) {
        LocalPool::recycle(object);
        return;
    }
    add_reference();  // The object may be all that keeps the pool alive.
    trace_returned(object);
    LocalPool::recycle(object);
    trace_stores();
    drop_reference();
}

void TracedLocalPool::trace_stores() {
    if (on_owner_thread() && std::exchange(shown_in_batch_, batch_.size()) != batch_.size()) {
        trace_size(trace::EventKind::pool_batch_set, batch_.size());
    }
    const std::scoped_lock lock(showing_queue_);
    if (const std::size_t size = returned_.size(); std::exchange(shown_in_queue_, size) != size) {
        trace_size(trace::EventKind::pool_queue_set, size);
    }
}

}  // namespace highwater
