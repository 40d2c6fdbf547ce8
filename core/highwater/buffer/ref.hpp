// Beneath the whole journey: who owns a message. Java counts references by hand, and only for
// buffers. With no collector, the port also counts them for channels and promises.

#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace highwater {

/// Netty: ReferenceCounted. An object starts with one reference; Ref does the counting. Any thread
/// may take or drop one, and the object ends on whichever drops the last.
class ReferenceCounted {
public:
    ReferenceCounted(const ReferenceCounted&) = delete;
    ReferenceCounted& operator=(const ReferenceCounted&) = delete;

    [[nodiscard]] std::int32_t ref_count() const { return count_.load(std::memory_order_relaxed); }

    /// Internal. Acquire: the last holder sees all that the others did to the object.
    [[nodiscard]] bool has_one_reference() const {
        return count_.load(std::memory_order_acquire) == 1;
    }

protected:
    ReferenceCounted() = default;
    virtual ~ReferenceCounted() = default;

    /// Runs when the last reference has gone.
    virtual void deallocate() noexcept { delete this; }

    /// For an object that comes out of a pool.
    void revive() { count_.store(1, std::memory_order_relaxed); }

private:
    template <typename T>
    friend class Ref;

    // Relaxed: a new reference is made from an old one, which already keeps the object alive.
    void add_reference() { count_.fetch_add(1, std::memory_order_relaxed); }

    void drop_reference() {
        // The only holder has nobody to race with, and skips the costly decrement.
        if (has_one_reference() || count_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            deallocate();
        }
    }

    std::atomic<std::int32_t> count_{1};
};

/// One reference to an object. A copy is Netty's retain(), the destructor is its release(), and
/// std::move hands the reference on. So the port can neither leak a buffer nor release it twice.
template <typename T>
class Ref {
public:
    Ref() = default;
    Ref(std::nullptr_t) {}

    /// A further reference to an object that is alive.
    explicit Ref(T& object) : object_(&object) { counter(object_).add_reference(); }

    /// Takes over a reference that is already counted, such as the one that an object starts with.
    [[nodiscard]] static Ref adopt(T* object) {
        Ref ref;
        ref.object_ = object;
        return ref;
    }

    // Copying, moving, and the cast to a base class that Java makes unasked.
    Ref(const Ref& other) : object_(other.object_) {
        if (object_ != nullptr) {
            counter(object_).add_reference();
        }
    }
    Ref(Ref&& other) noexcept : object_(other.detach()) {}
    template <typename Derived>
        requires std::convertible_to<Derived*, T*>
    Ref(Ref<Derived> other) : object_(other.detach()) {}

    Ref& operator=(Ref other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }

    ~Ref() { reset(); }

    /// Releases the reference now.
    void reset() {
        if (object_ != nullptr) {
            counter(detach()).drop_reference();
        }
    }

    /// The reverse of adopt().
    [[nodiscard]] T* detach() { return std::exchange(object_, nullptr); }

    [[nodiscard]] T* get() const { return object_; }
    T& operator*() const { return *object_; }
    T* operator->() const { return object_; }
    explicit operator bool() const { return object_ != nullptr; }
    bool operator==(const Ref&) const = default;

private:
    static ReferenceCounted& counter(T* object) { return *object; }

    T* object_ = nullptr;
};

/// Java's `new T(arguments)`.
template <typename T, typename... Arguments>
[[nodiscard]] Ref<T> make_ref(Arguments&&... arguments) {
    return Ref<T>::adopt(new T(std::forward<Arguments>(arguments)...));
}

}  // namespace highwater
