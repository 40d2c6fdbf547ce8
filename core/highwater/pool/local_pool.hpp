// The pool behind steps 3 and 5 of the journey, since Netty 4.1.71.

#pragma once

#include <cstddef>
#include <vector>

#include "highwater/pool/object_pool.hpp"
#include "highwater/pool/return_queue.hpp"

namespace highwater {

/// The modern recycler, as in Netty 4.2.7 (Recycler.LocalPool). 4.1.118 moves the queue's
/// objects into the batch 32 at a time, which changes only their order.
///
///     the owner, if it is an executor --> batch_     (a small stack; owner only) --> get()
///     everyone else, and the overflow --> returned_  (a bounded queue)           --> get()
///
/// Its ratio filter works when an object is made, not when it comes back. An admitted object is
/// therefore reused however often it crosses threads.
class LocalPool : public ObjectPool {
public:
    LocalPool(const PoolSpec& spec, const ThreadContext& owner);

protected:
    /// The newest object in the batch; failing that, the oldest in the queue; failing that, a new
    /// one. Of the new ones, the first and then every `ratio_`th is admitted.
    Recyclable& get() override;

    /// Drops an object that was never admitted. Others go to the batch if this is the owner's
    /// thread and the batch has room, or else to the queue, or are dropped if that is full.
    void recycle(Recyclable& object) override;

private:
    friend class TracedLocalPool;

    void close() override;

    const int ratio_;
    const std::size_t batch_capacity_;  // Zero unless the owner is an executor.
    int made_since_admitting_;          // Starts at `ratio_`.
    std::vector<Recyclable*> batch_;
    ReturnQueue returned_;
};

}  // namespace highwater
