// For the trace alone. Only some pools are drawn, and the others do not even ask whether their
// thread is recorded.

#pragma once

#include <cstddef>
#include <mutex>

#include "highwater/pool/classic_pool.hpp"
#include "highwater/pool/local_pool.hpp"

namespace highwater {

/// Internal. A ClassicPool tells of its own stores and filters.
class TracedClassicPool final : public ClassicPool {
public:
    using ClassicPool::ClassicPool;

private:
    Recyclable& get() override;
    void recycle(Recyclable& object) override;
};

/// Internal. An exercise replaces LocalPool's functions, so this looks at what they have done.
class TracedLocalPool final : public LocalPool {
public:
    TracedLocalPool(const PoolSpec& spec, const ThreadContext& owner);

private:
    Recyclable& get() override;
    void recycle(Recyclable& object) override;
    void trace_stores();

    std::size_t shown_in_batch_ = 0;  // The owner's alone, like the batch.
    // It keeps an older size from being told after a newer one. A sink may use the pool.
    std::recursive_mutex showing_queue_;
    std::size_t shown_in_queue_ = 0;
};

}  // namespace highwater
