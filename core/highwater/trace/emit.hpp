#pragma once

#include <cstdint>
#include <source_location>
#include <string_view>
#include <type_traits>

#include "highwater/trace/event.hpp"

// The trace points that the port calls. On a thread that is not being recorded, each of them is
// one test of a thread-local pointer.
namespace highwater::trace {

class ThreadScope;

namespace internal {
inline constinit thread_local ThreadScope* active_scope = nullptr;
}  // namespace internal

[[nodiscard]] inline bool enabled() {
#ifdef HIGHWATER_NO_TRACING
    return false;
#else
    return __builtin_expect(static_cast<long>(internal::active_scope != nullptr), 0) != 0;
#endif
}

/// One of an event's values: a number, or a name that the recorder looks up in its table.
struct Value {
    Value() = default;
    template <typename Number>
        requires std::is_integral_v<Number> || std::is_enum_v<Number>
    Value(Number value) : number(static_cast<std::int64_t>(value)) {}
    Value(std::string_view value) : name(value) {}

    std::int64_t number = 0;
    std::string_view name;
};

/// What a frame works on. Whatever is left at zero, it shares with its caller.
struct About {
    Id channel = 0;
    Id message = 0;
};

/// For About::message: the frame serves no write, whatever its caller was doing.
inline constexpr Id no_message = ~Id{0};

/// Each of these is numbered on its own.
enum class Series : std::uint8_t {
    channel,
    message,
    entry,
    task,
    handler,
    pooled_object,
    timer,
    lock,  ///< Conditions too.
};

namespace internal {
[[gnu::noinline]] void record(EventKind kind, Id subject, const Value& first, const Value& second,
                              const Value& third, std::source_location where) noexcept;
[[gnu::noinline]] void push_frame(const char* function, About about) noexcept;
[[gnu::noinline]] void pop_frame() noexcept;
[[gnu::noinline]] void focus(Id message, Id entry) noexcept;
[[gnu::noinline]] Id next_id(Series series) noexcept;
}  // namespace internal

[[gnu::always_inline]] inline void emit(
    EventKind kind, Id subject = 0, Value first = {}, Value second = {}, Value third = {},
    std::source_location where = std::source_location::current()) {
    if (enabled()) {
        internal::record(kind, subject, Value(first), Value(second), Value(third), where);
    }
}

/// A fresh id, or zero on a thread that is not being recorded.
[[nodiscard]] inline Id next_id(Series series) { return enabled() ? internal::next_id(series) : 0; }

/// From here to the end of the innermost frame, events concern this message and entry.
inline void focus(Id message, Id entry = 0) {
    if (enabled()) {
        internal::focus(message, entry);
    }
}

/// What the innermost frame concerns. REQUIRES: enabled().
[[nodiscard]] Id current_channel() noexcept;
[[nodiscard]] Id current_message() noexcept;
[[nodiscard]] Id current_entry() noexcept;

/// Puts a call on the stack that events carry. Callers hold the frame, so that the functions which
/// a learner reads and writes need no trace calls of their own.
class [[nodiscard]] Frame {
public:
    /// REQUIRES: `function` is a string literal; its address is its identity.
    [[gnu::always_inline]] explicit Frame(const char* function, About about = {}) {
        if (enabled()) {
            internal::push_frame(function, about);
        }
    }
    [[gnu::always_inline]] ~Frame() {
        if (enabled()) {
            internal::pop_frame();
        }
    }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
};

}  // namespace highwater::trace
