#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "highwater/trace/event.hpp"

// Internal: an event's values by name and type. Code that cares for one kind asks for it:
//
//     if (const auto marks = as<EventKind::marks_set>(event)) { use(marks->low, marks->high); }
//
// Code that must have an answer for every kind gives visit() one overload for each, and stops
// compiling when a kind is added.
namespace highwater::trace {

namespace field_types {
using number = std::int64_t;
using flag = bool;
using id = Id;
using name = NameId;
using form = MessageForm;
using operation = Operation;
using wait = WaitCause;
using place = Place;
using tally = Tally;
}  // namespace field_types

template <EventKind Kind>
struct Fields;

#define HW_FIELD(type, field) field_types::type field;
#define HW_EVENT(kind, fields)       \
    template <>                      \
    struct Fields<EventKind::kind> { \
        fields                       \
    };
#include "highwater/trace/event_kinds.def"

/// REQUIRES: the event is of that kind.
template <EventKind Kind>
Fields<Kind> fields_of(const Event& event);

#define HW_FIELD(type, field) static_cast<field_types::type>(event.values[next++]),
#define HW_EVENT(kind, fields)                                                      \
    template <>                                                                     \
    inline Fields<EventKind::kind> fields_of([[maybe_unused]] const Event& event) { \
        [[maybe_unused]] std::size_t next = 0;                                      \
        return {fields};                                                            \
    }
#include "highwater/trace/event_kinds.def"

/// Nothing if the event is of another kind.
template <EventKind Kind>
[[nodiscard]] std::optional<Fields<Kind>> as(const Event& event) {
    return event.kind == Kind ? std::optional(fields_of<Kind>(event)) : std::nullopt;
}

/// Calls `visitor` with the Fields of the event's kind.
template <typename Visitor>
decltype(auto) visit(const Event& event, Visitor&& visitor) {
    switch (event.kind) {
#define HW_EVENT(kind, fields) \
    case EventKind::kind: return visitor(fields_of<EventKind::kind>(event));
#include "highwater/trace/event_kinds.def"
    }
    __builtin_unreachable();
}

/// A visitor made of lambdas.
template <typename... Lambdas>
struct Overloads : Lambdas... {
    using Lambdas::operator()...;
};
template <typename... Lambdas>
Overloads(Lambdas...) -> Overloads<Lambdas...>;

/// For an overload that serves several kinds.
template <EventKind Kind, EventKind... Kinds>
concept OneOf = ((Kind == Kinds) || ...);

/// It travels from tail to head.
[[nodiscard]] constexpr bool is_outbound(Operation operation) {
    return operation == Operation::write || operation == Operation::flush ||
           operation == Operation::close;
}

struct SystemCall {
    bool is_file = false;
    std::int64_t slices = 0;
    std::int64_t offered = 0;
    std::int64_t taken = 0;  ///< -1: an error.

    bool operator==(const SystemCall&) const = default;
};

struct PoolName {
    NameId pool = 0;
    NameId owner = 0;

    bool operator==(const PoolName&) const = default;
};

// What several kinds have in common. Each gives nothing, or zero, for the others.
[[nodiscard]] std::optional<SystemCall> system_call_of(const Event& event);
[[nodiscard]] std::optional<PoolName> pool_of(const Event& event);
/// The handler's method that was entered or skipped.
[[nodiscard]] std::optional<Operation> operation_of(const Event& event);
/// The one whose queue or sleep the event is about.
[[nodiscard]] NameId executor_of(const Event& event);

/// Wraps instead of overflowing: a trace file can hold any numbers.
inline void add(std::int64_t& sum, std::int64_t amount) {
    __builtin_add_overflow(sum, amount, &sum);
}

}  // namespace highwater::trace
