// The answer to the question that each step of the journey asks: which thread is this?

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace highwater {

class ObjectPool;

/// Who a thread is, and all that the port keeps for each thread (Netty: InternalThreadLocalMap).
///
/// An ordinary thread gets one on first use. An executor owns the context of its thread, and a
/// simulation plays many threads on one by switching between contexts.
class ThreadContext {
public:
    /// Never reused, so it can be compared after its thread has ended.
    using Id = std::uint64_t;

    enum class Role : std::uint8_t { application, executor };

    ThreadContext(std::string name, Role role);
    ~ThreadContext();
    ThreadContext(const ThreadContext&) = delete;
    ThreadContext& operator=(const ThreadContext&) = delete;

    [[nodiscard]] static ThreadContext& current() {
        return current_ != nullptr ? *current_ : adopt_this_thread();
    }
    [[nodiscard]] static bool is_current(Id id) { return id == current_id_; }

    /// Makes a context the current one for a while.
    class Scope {
    public:
        explicit Scope(ThreadContext& context) : outer_(current_) { make_current(&context); }
        ~Scope() { make_current(outer_); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        ThreadContext* outer_;
    };

    [[nodiscard]] Id id() const { return id_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] Role role() const { return role_; }

    /// This thread's pool in `slot`, or null if it has made none yet.
    [[nodiscard]] ObjectPool* pool(std::size_t slot) const {
        return slot < pools_.size() ? pools_[slot] : nullptr;
    }
    /// The pool is abandoned when this context ends.
    void adopt_pool(std::size_t slot, ObjectPool& pool);

    int nested_listeners = 0;
    int nested_exception_handlers = 0;
    /// A simulated thread that is being ended by an exception, which is nothing to warn about.
    bool is_being_unwound = false;
    /// The classic pools of other threads to which this one returns objects.
    std::vector<std::weak_ptr<void>> foreign_stacks;
    /// Others watch it with a weak_ptr to learn that the thread has ended.
    std::shared_ptr<void> lifetime = std::make_shared<bool>();

private:
    [[gnu::cold, gnu::noinline]] static ThreadContext& adopt_this_thread();
    [[gnu::destructor]] static void end_own_context();
    static void make_current(ThreadContext* context) {
        current_ = context;
        current_id_ = context != nullptr ? context->id_ : 0;
    }

    static inline constinit thread_local ThreadContext* current_ = nullptr;
    static inline constinit thread_local ThreadContext* own_ = nullptr;
    static inline constinit thread_local Id current_id_ = 0;

    Id id_;
    std::string name_;
    Role role_;
    std::vector<ObjectPool*> pools_;
};

}  // namespace highwater
