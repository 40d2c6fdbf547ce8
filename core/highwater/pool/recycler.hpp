// Where the journey's helpers come from. Each write needs a promise, an entry and perhaps a task,
// all of them for microseconds, so each thread keeps used ones. Start here to read pool/:
//
//     Recycler --> the calling thread's ObjectPool, which is a LocalPool or a ClassicPool

#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "highwater/pool/object_pool.hpp"

namespace highwater {

enum class RecyclerPolicy : std::uint8_t {
    unfiltered,  ///< Netty 4.0.29: ClassicPool with its limits taken off
    classic,     ///< Netty 4.1.48: ClassicPool
    modern,      ///< Netty 4.1.118 and 4.2.7: LocalPool
};

/// Finds the calling thread's pool for one type of object, making it on first use (Netty: the
/// Recycler's FastThreadLocal). A slot is an index into each thread's array of pools.
class UntypedRecycler {
public:
    constexpr explicit UntypedRecycler(const PoolSpec& spec) : spec_(spec) {}

    [[nodiscard]] Recyclable& get(RecyclerPolicy policy) {
        // Relaxed: the slot is only a number, and never changes once it is set.
        const std::size_t first_slot = first_slot_.load(std::memory_order_relaxed);
        ObjectPool* pool =
            ThreadContext::current().pool(first_slot + static_cast<std::size_t>(policy));
        return (pool != nullptr ? *pool : make_pool(policy)).take();
    }

private:
    [[gnu::cold, gnu::noinline]] ObjectPool& make_pool(RecyclerPolicy policy);

    PoolSpec spec_;
    std::atomic<std::size_t> first_slot_{0};  // Zero until first use, and no pool is ever there.
};

/// Owns an object from a pool, and gives it back at the latest when it goes out of scope.
template <typename T>
class Pooled {
public:
    explicit Pooled(T& object) : object_(&object) {}
    Pooled(Pooled&& other) noexcept : object_(other.detach()) {}
    Pooled& operator=(Pooled&&) = delete;
    ~Pooled() {
        if (object_ != nullptr) {
            ObjectPool::give_back(*object_);
        }
    }

    T& operator*() const { return *object_; }
    T* operator->() const { return object_; }

    /// A second call throws std::logic_error, whether the pool kept the object or freed it.
    void recycle() {
        if (object_ == nullptr) {
            throw std::logic_error("the object was recycled already");
        }
        ObjectPool::give_back(*detach());
    }

    /// Passes on the duty to call ObjectPool::give_back.
    [[nodiscard]] T* detach() { return std::exchange(object_, nullptr); }
    /// The same, by the name that std::unique_ptr uses.
    [[nodiscard]] T* release() { return detach(); }

private:
    T* object_;
};

/// Netty: Recycler. An object keeps its contents in the pool, so clear it before it goes back.
/// A recycler is meant to be a static object: its slots in each thread are never given up.
template <std::derived_from<Recyclable> T>
class Recycler {
public:
    constexpr explicit Recycler(std::string_view name, PoolLimits limits = {}, bool traced = false)
        : untyped_({name, sizeof(T), construct, limits, traced}) {}

    /// A used object or a new one, from any thread. A JVM has one Netty and so one policy; here
    /// each caller names its release's.
    [[nodiscard]] Pooled<T> get(RecyclerPolicy policy) {
        return Pooled<T>(static_cast<T&>(untyped_.get(policy)));
    }

private:
    static Recyclable* construct() { return new T; }

    UntypedRecycler untyped_;
};

}  // namespace highwater
