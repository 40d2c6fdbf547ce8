// A LocalPool's start and end, which come with its thread's and are no part of any one journey.

#include <algorithm>

#include "highwater/pool/local_pool.hpp"

namespace highwater {
namespace {

// Netty gives a batch only to its own threads, the FastThreadLocalThreads.
std::size_t batch_capacity_for(const PoolLimits& limits, const ThreadContext& owner) {
    const bool has_batch = owner.role() == ThreadContext::Role::executor;
    return has_batch ? std::min(limits.batch, limits.capacity) : 0;
}

}  // namespace

LocalPool::LocalPool(const PoolSpec& spec, const ThreadContext& owner)
    : ObjectPool(spec, owner),
      ratio_(spec.limits.ratio),
      batch_capacity_(batch_capacity_for(spec.limits, owner)),
      made_since_admitting_(ratio_),
      returned_(spec.limits.capacity) {}

void LocalPool::close() {
    for (Recyclable* object : batch_) {
        destroy(*object);
    }
    batch_.clear();
    for (Recyclable* object : returned_.close()) {
        destroy(*object);
    }
}

}  // namespace highwater
