// What both of Netty's recyclers have in common. A task leaves its pool in step 3 of the journey
// and an entry in step 5; the loop's thread brings both back.

#pragma once

#include <atomic>
#include <cstddef>
#include <source_location>
#include <string>
#include <string_view>

#include "highwater/pool/thread_context.hpp"
#include "highwater/trace/emit.hpp"

namespace highwater {

/// The first base class of whatever is pooled (Netty: Recycler.Handle).
class Recyclable {
public:
    Recyclable() = default;
    virtual ~Recyclable() = default;
    Recyclable(const Recyclable&) = delete;
    Recyclable& operator=(const Recyclable&) = delete;

    [[nodiscard]] bool was_used_before() const { return used_before_; }

    /// Whether the pool's ratio filter has let this object in. A filter keeps only some objects, so
    /// that one burst does not fill the pool for good.
    bool admitted = false;

private:
    friend class ObjectPool;

    bool recycled_ = false;
    bool used_before_ = false;
    trace::Id number_ = 0;
    ObjectPool* home_ = nullptr;
    Recyclable* next_spare_ = nullptr;
};

struct PoolLimits {
    std::size_t capacity = 4096;  ///< Zero turns pooling off.
    int ratio = 8;
    std::size_t batch = 32;  ///< The modern pool's shortcut for its owner.
    /// Not in Netty: how many admitted objects the owner keeps at hand, without asking the policy.
    /// It is for the pools that no lesson shows.
    std::size_t spares = 0;
};

/// What a pool knows of its objects' type.
struct PoolSpec {
    std::string_view name;
    std::size_t object_size = 0;
    Recyclable* (*construct)() = nullptr;
    PoolLimits limits{};
    bool traced = false;
};

/// One thread's pool of one type. An object belongs for life to the pool that made it, and any
/// thread may bring it back. The pool lives until its owner has ended and its last object is gone.
///
/// This class does the book-keeping; subclasses are the policies: what to keep, and where.
class ObjectPool {
public:
    ObjectPool(const ObjectPool&) = delete;
    ObjectPool& operator=(const ObjectPool&) = delete;

    /// REQUIRES: called on the owner's thread.
    [[nodiscard]] Recyclable& take();

    /// Hands an object back to its own pool. Throws std::logic_error if it is there already.
    static void give_back(Recyclable& object);

    /// The owner has ended: frees what is pooled, and each later arrival.
    void abandon();

protected:
    ObjectPool(const PoolSpec& spec, const ThreadContext& owner);
    virtual ~ObjectPool() = default;

    virtual Recyclable& get() = 0;
    virtual void recycle(Recyclable& object) = 0;
    /// Calls destroy() on every pooled object, and makes recycle() drop all later ones.
    virtual void close() = 0;

    /// A new object from the heap.
    [[nodiscard, gnu::noinline]] Recyclable& create();
    /// Frees an object that came back but is not wanted (Netty leaves it to the collector).
    /// The pool itself may go with it, so a caller on another thread must not use it again.
    [[gnu::noinline]] void drop(Recyclable& object);
    void destroy(Recyclable& object);

    void trace_taken(const Recyclable& object) const;
    void trace_returned(const Recyclable& object) const;
    // These two say nothing of a pool that is not drawn.
    void trace_size(trace::EventKind store, std::size_t objects,
                    std::source_location where = std::source_location::current()) const {
        if (spec_.traced && trace::enabled()) {
            trace::emit(store, 0, spec_.name, {owner_name_}, objects, where);
        }
    }
    void trace_verdict(trace::EventKind filter, const Recyclable& object, bool kept,
                       std::source_location where = std::source_location::current()) const {
        if (spec_.traced && trace::enabled()) {
            trace::emit(filter, object.number_, spec_.name, {owner_name_}, kept, where);
        }
    }

    /// Keeps the pool alive until the matching drop_reference(), which may delete it.
    /// REQUIRES: the caller is the owner, or has one of the pool's objects.
    void add_reference() { references_.fetch_add(1, std::memory_order_relaxed); }
    void drop_reference();

    [[nodiscard]] bool on_owner_thread() const { return ThreadContext::is_current(owner_); }

private:
    [[nodiscard]] Recyclable& take_spare();

    PoolSpec spec_;
    ThreadContext::Id owner_;
    Recyclable* first_spare_ = nullptr;  // A stack, which only the owner touches.
    std::size_t room_for_spares_;
    std::string owner_name_;
    std::atomic<std::size_t> references_{1};  // The owner, and each object that exists.
};

}  // namespace highwater
