// Leaving a pool and coming back, at the two ends of a helper's part in the journey. Java leaves
// unwanted objects, and the pools of dead threads, to the collector. Here they are counted.

#include "highwater/pool/object_pool.hpp"

#include <stdexcept>
#include <utility>

#include "highwater/pool/poison.hpp"
#include "highwater/trace/emit.hpp"

namespace highwater {

namespace {

using trace::EventKind;

[[noreturn, gnu::cold, gnu::noinline]] void refuse_second_return() {
    throw std::logic_error("the object was recycled already");
}

}  // namespace

ObjectPool::ObjectPool(const PoolSpec& spec, const ThreadContext& owner)
    : spec_(spec),
      owner_(owner.id()),
      room_for_spares_(spec.limits.spares),
      owner_name_(owner.name()) {}

Recyclable& ObjectPool::take() {
    Recyclable& object = first_spare_ != nullptr ? take_spare() : get();
    unpoison(&object, spec_.object_size);
    object.recycled_ = false;
    return object;
}

// Netty: Recycler.DefaultHandle.recycle. It runs on any thread. An object that was pooled twice
// would be handed to two owners, hence the check.
void ObjectPool::give_back(Recyclable& object) {
    if (object.recycled_) {
        refuse_second_return();
    }
    object.recycled_ = true;
    object.used_before_ = true;
    ObjectPool& home = *object.home_;
    // All but the Recyclable at the front, which the pool goes on using.
    poison(&object + 1, home.spec_.object_size - sizeof(Recyclable));
    if (home.on_owner_thread() && home.room_for_spares_ > 0 && object.admitted) {
        object.next_spare_ = std::exchange(home.first_spare_, &object);
        home.room_for_spares_ -= 1;
    } else {
        home.recycle(object);
    }
}

Recyclable& ObjectPool::take_spare() {
    room_for_spares_ += 1;
    return *std::exchange(first_spare_, first_spare_->next_spare_);
}

void ObjectPool::trace_taken(const Recyclable& object) const {
    trace::emit(EventKind::pool_taken, object.number_, spec_.name, {owner_name_},
                object.used_before_);
}

void ObjectPool::trace_returned(const Recyclable& object) const {
    trace::emit(EventKind::pool_returned, object.number_, spec_.name, {owner_name_});
}

void ObjectPool::abandon() {
    while (first_spare_ != nullptr) {
        destroy(take_spare());
    }
    room_for_spares_ = 0;
    close();
    drop_reference();
}

Recyclable& ObjectPool::create() {
    Recyclable& object = *spec_.construct();
    object.home_ = this;
    object.number_ = spec_.traced ? trace::next_id(trace::Series::pooled_object) : 0;
    add_reference();
    return object;
}

void ObjectPool::drop(Recyclable& object) {
    if (spec_.traced) {
        trace::emit(EventKind::pool_dropped, object.number_, spec_.name, {owner_name_});
    }
    destroy(object);
}

void ObjectPool::destroy(Recyclable& object) {
    unpoison(&object, spec_.object_size);
    delete &object;
    drop_reference();
}

void ObjectPool::drop_reference() {
    // Acquire and release: whoever deletes the pool sees every other thread's last use of it.
    if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        delete this;
    }
}

}  // namespace highwater
