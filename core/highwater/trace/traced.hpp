#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <functional>
#include <source_location>
#include <type_traits>

#include "highwater/trace/switch_point.hpp"

namespace highwater::trace {

/// A value together with the line that supplied it. An operator cannot have a default argument,
/// but the constructor of its operand can.
template <typename T>
struct Located {
    template <std::convertible_to<T> Source>
    Located(const Source& source, std::source_location caller = std::source_location::current())
        : value(static_cast<T>(source)), where(caller) {}

    T value;
    std::source_location where;
};

/// A field that reads like a plain T, and reports each change with the line that made it. The
/// picture therefore shows what the field really holds, even when the code is wrong.
/// A pointer is reported as the `trace_id` of what it points at.
template <typename T, EventKind Kind>
class Traced {
public:
    Traced() = default;
    ~Traced() = default;
    Traced(const Traced&) = delete;

    // Ruled out for fields by its `&&`, so that `one = other` takes the operator below, which
    // knows the caller's line.
    Traced& operator=(const Traced&) && = delete;

    [[gnu::always_inline]] Traced& operator=(Located<T> next) & {
        if (enabled() && next.value != value_) {
            report(next.value, next.where);
        }
        value_ = next.value;
        return *this;
    }
    Traced& operator+=(Located<T> step) { return *this = {value_ + step.value, step.where}; }
    Traced& operator-=(Located<T> step) { return *this = {value_ - step.value, step.where}; }
    Traced& operator|=(Located<T> bits) { return *this = {value_ | bits.value, bits.where}; }

    operator T() const { return value_; }
    T operator->() const
        requires std::is_pointer_v<T>
    {
        return value_;
    }

    /// Starts afresh, silently, as a field of `subject`.
    void reset(Id subject) {
        value_ = T{};
        subject_ = subject;
        reported_ = 0;
    }

private:
    [[gnu::noinline]] void report(T next, std::source_location where) {
        if constexpr (std::is_pointer_v<T>) {
            // The old target may be gone by now, so its id is remembered and not looked up.
            const Id target = next != nullptr ? next->trace_id : 0;
            emit(Kind, subject_, target, reported_, {}, where);
            reported_ = target;
        } else {
            emit(Kind, subject_, next, value_, {}, where);
        }
    }

    T value_{};
    Id subject_ = 0;
    Id reported_ = 0;
};

/// The same for a value that any thread may change. Every operation is sequentially consistent,
/// like Java's volatile, so that the port has Netty's races and no others.
template <typename T, EventKind Kind>
class TracedAtomic {
public:
    [[nodiscard]] T load() const { return value_.load(); }

    /// Returns the new value.
    T add_and_get(T delta, std::source_location where = std::source_location::current()) {
        if (enabled()) {
            return change(SharedOperation::update_count, std::plus<T>(), delta, where) + delta;
        }
        return value_.fetch_add(delta) + delta;
    }

    /// Sets `bits` and returns the old value.
    T fetch_or(T bits, std::source_location where = std::source_location::current()) {
        if (enabled()) {
            return change(SharedOperation::update_flag, std::bit_or<T>(), bits, where);
        }
        const T before = load();  // Usually there is nothing to change, and a load is cheap.
        return (before | bits) == before ? before : value_.fetch_or(bits);
    }

    /// Keeps only `bits` and returns the old value.
    T fetch_and(T bits, std::source_location where = std::source_location::current()) {
        if (enabled()) {
            return change(SharedOperation::update_flag, std::bit_and<T>(), bits, where);
        }
        const T before = load();
        return (before & bits) == before ? before : value_.fetch_and(bits);
    }

private:
    /// Any of those, on a thread that is being recorded. Returns the old value.
    [[gnu::noinline]] T change(SharedOperation operation, auto combine, T operand,
                               std::source_location where) {
        switch_point(operation, 0, where);
        T before = load();
        while (!value_.compare_exchange_weak(before, combine(before, operand))) {
        }
        if (const T now = combine(before, operand); now != before) {
            emit(Kind, current_entry(), now, before, {}, where);
        }
        return before;
    }

    std::atomic<T> value_{};
};

}  // namespace highwater::trace
