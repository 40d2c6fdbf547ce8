#include "highwater/pool/recycler.hpp"

#include "highwater/pool/classic_pool.hpp"
#include "highwater/pool/local_pool.hpp"

namespace highwater {
namespace {

constexpr std::size_t policies = 3;
std::atomic<std::size_t> next_free_slot{policies};

ObjectPool* new_pool(RecyclerPolicy policy, const PoolSpec& spec, const ThreadContext& owner) {
    if (policy == RecyclerPolicy::modern) {
        return new LocalPool(spec, owner);
    }
    return new ClassicPool(spec, owner,
                           policy == RecyclerPolicy::classic ? ClassicLimits::of_4_1_48(spec.limits)
                                                             : ClassicLimits::of_4_0_29());
}

}  // namespace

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
