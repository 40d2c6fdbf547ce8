// Before a thread's first write: making its pool.

#include "highwater/pool/recycler.hpp"

#include "highwater/pool/traced_pools.hpp"

namespace highwater {
namespace {

constexpr std::size_t policies = 3;
std::atomic<std::size_t> next_free_slot{policies};

template <typename Pool, typename TracedPool>
ObjectPool* new_pool_of(const PoolSpec& spec, const auto&... arguments) {
    return spec.traced ? new TracedPool(spec, arguments...) : new Pool(spec, arguments...);
}

ObjectPool* new_pool(RecyclerPolicy policy, const PoolSpec& spec, const ThreadContext& owner) {
    if (policy == RecyclerPolicy::modern) {
        return new_pool_of<LocalPool, TracedLocalPool>(spec, owner);
    }
    return new_pool_of<ClassicPool, TracedClassicPool>(spec, owner,
                                                       policy == RecyclerPolicy::classic
                                                           ? ClassicLimits::of_4_1_48(spec.limits)
                                                           : ClassicLimits::of_4_0_29());
}

}  // namespace

// Netty: FastThreadLocal.initialize. Two threads may both be first; one's slots then go unused.
ObjectPool& UntypedRecycler::make_pool(RecyclerPolicy policy) {
    if (std::size_t unset = 0; first_slot_ == unset) {
        first_slot_.compare_exchange_strong(unset, next_free_slot.fetch_add(policies));
    }
    ThreadContext& thread = ThreadContext::current();
    ObjectPool* pool = new_pool(policy, spec_, thread);
    thread.adopt_pool(first_slot_ + static_cast<std::size_t>(policy), *pool);
    return *pool;
}

}  // namespace highwater
