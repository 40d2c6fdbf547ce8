// The pool behind steps 3 and 5 of the journey, in older releases.

#pragma once

#include <cstddef>
#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <source_location>
#include <vector>

#include "highwater/pool/object_pool.hpp"

namespace highwater {

struct ClassicLimits {
    std::size_t capacity = 0;
    int ratio = 0;                   ///< A filter keeps the first object, then one in ratio + 1.
    std::size_t shared_budget = 0;   ///< Slots for all of a stack's foreign queues together.
    std::size_t foreign_stacks = 0;  ///< How many stacks one thread will return objects to.

    [[nodiscard]] static ClassicLimits of_4_1_48(const PoolLimits& limits);
    /// No filter, no budget, and room for 262,144 objects.
    [[nodiscard]] static ClassicLimits of_4_0_29();
};

/// The recycler of Netty before 4.1.71 (Recycler.Stack and WeakOrderQueue).
///
///     the owner      --------------------------------- filter --> stack --> get()
///     another thread -- filter --> its own queue ----- filter --^  (when the stack is empty)
///
/// A new object that crosses threads meets both filters, so 1 in 81 survives. WriteTasks always
/// cross threads, which is why this pool hardly ever reuses one.
///
/// Netty's queues need no lock. These share one, since only the policy matters here.
class ClassicPool : public ObjectPool {
public:
    ClassicPool(const PoolSpec& spec, const ThreadContext& owner, const ClassicLimits& limits);

protected:
    Recyclable& get() override;
    void recycle(Recyclable& object) override;

private:
    class RatioFilter {
    public:
        explicit RatioFilter(int ratio) : ratio_(ratio), dropped_(ratio) {}
        [[nodiscard]] bool keeps_next();

    private:
        int ratio_;
        int dropped_;
    };

    /// Sixteen slots, written and read once each.
    struct Link {
        std::vector<Recyclable*> objects;
        std::size_t read = 0;
    };

    /// What one other thread has returned.
    struct ForeignQueue {
        ThreadContext::Id thread;
        std::weak_ptr<void> thread_lifetime;
        RatioFilter filter;
        std::deque<Link> links;

        [[nodiscard]] std::vector<Recyclable*> unread() const;
    };

    void close() override;

    [[nodiscard]] bool passes(RatioFilter& filter, const Recyclable& object,
                              std::source_location where = std::source_location::current());
    [[nodiscard]] bool push_now(Recyclable& object);
    [[nodiscard]] bool push_later(Recyclable& object);
    [[nodiscard]] ForeignQueue* queue_of(ThreadContext& thread);
    [[nodiscard]] bool add_link(ForeignQueue& queue);
    void scavenge();
    [[nodiscard]] bool transfer(ForeignQueue& queue);
    void free_spent_link(ForeignQueue& queue);

    const ClassicLimits limits_;
    RatioFilter filter_;
    std::vector<Recyclable*> stack_;

    std::mutex mutex_;  // Guards all below.
    std::size_t budget_;
    std::size_t queued_ = 0;  // In all the queues. Only the trace asks.
    std::list<ForeignQueue> queues_;
    std::list<ForeignQueue>::iterator cursor_ = queues_.end();
    std::vector<ThreadContext::Id> refused_threads_;
    std::shared_ptr<void> lifetime_ = std::make_shared<bool>();  // Null once closed.
};

}  // namespace highwater
