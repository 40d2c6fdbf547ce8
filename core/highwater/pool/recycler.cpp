// Before a thread's first write: making its pool.

#include "highwater/pool/recycler.hpp"

#include "highwater/pool/classic_pool.hpp"
#include "highwater/pool/local_pool.hpp"

namespace highwater {
namespace {

constexpr std::size_t policies = 3;
std::atomic<std::size_t> next_free_slot{policies};

/// Only some pools are drawn. The others do not even ask whether their thread is recorded.
template <typename Pool>
class TracedPool final : public Pool {
public:
    using Pool::Pool;

private:
    Recyclable& get() override {
        Recyclable& object = Pool::get();
        this->trace_taken(object);
        return object;
    }
    void recycle(Recyclable& object) override {
        this->trace_returned(object);
        Pool::recycle(object);
    }
};

template <typename Pool>
ObjectPool* new_pool_of(const PoolSpec& spec, const auto&... arguments) {
    return spec.traced ? new TracedPool<Pool>(spec, arguments...) : new Pool(spec, arguments...);
}

ObjectPool* new_pool(RecyclerPolicy policy, const PoolSpec& spec, const ThreadContext& owner) {
    if (policy == RecyclerPolicy::modern) {
        return new_pool_of<LocalPool>(spec, owner);
    }
    return new_pool_of<ClassicPool>(spec, owner,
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
