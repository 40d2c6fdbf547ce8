// Which object a write gets for its journey, and whether it is kept afterwards.

#include "highwater/pool/local_pool.hpp"

namespace highwater {

// Netty: Recycler.get. It runs on the owner's thread, so only the queue needs any care.
Recyclable& LocalPool::get() {
    if (!batch_.empty()) {
        Recyclable* newest = batch_.back();  // The likeliest to be in the processor's cache.
        batch_.pop_back();
        return *newest;
    }
    if (Recyclable* oldest = returned_.poll()) {
        return *oldest;
    }

    // Only one new object in `ratio_` will ever be kept, so a burst grows the pool slowly.
    Recyclable& object = create();
    made_since_admitting_ += 1;
    if (made_since_admitting_ >= ratio_) {
        made_since_admitting_ = 0;
        object.admitted = true;
    }
    return object;
}

// Netty: Recycler.LocalPool.release. On any thread. A WriteTask that has run is not on its owner's.
void LocalPool::recycle(Recyclable& object) {
    if (!object.admitted) {
        drop(object);
        return;
    }
    // The batch has no lock: another thread may not even ask for its size.
    if (on_owner_thread() && batch_.size() < batch_capacity_) {
        batch_.push_back(&object);
    } else if (!returned_.offer(object)) {
        drop(object);
    }
}

}  // namespace highwater
