// Lets step 2 of the journey skip the handlers that would only pass a write on. The templates ask
// the compiler what Java asks by reflection, and only their result matters to the rest.

#pragma once

#include <concepts>
#include <cstdint>
#include <typeinfo>

#include "highwater/channel/channel_handler.hpp"
#include "highwater/trace/event.hpp"

namespace highwater {

/// Write, flush, close, or one of the events. The trace shares this list, so it is declared there.
using trace::Operation;

/// A set of operations, one bit each (Netty: ChannelHandlerMask).
using OperationMask = std::uint32_t;

constexpr OperationMask mask_of(Operation operation) {
    return OperationMask{1} << static_cast<unsigned>(operation);
}

inline constexpr OperationMask outbound_operations =
    mask_of(Operation::write) | mask_of(Operation::flush) | mask_of(Operation::close);
inline constexpr OperationMask inbound_operations = ~outbound_operations;

/// A pointer to a method has the type of the class that declares it, which gives an override away.
template <typename Method>
inline constexpr bool is_declared_by_base = false;
template <typename Signature>
inline constexpr bool is_declared_by_base<Signature ChannelHandler::*> = true;

template <typename Method>
concept Inherited = is_declared_by_base<Method>;

/// The operations that `handler` really implements. Netty finds them by reflection. In doubt an
/// operation counts as implemented: a needless call is harmless, and a missed one is not.
template <std::derived_from<ChannelHandler> H>
[[nodiscard]] OperationMask implemented_operations(const H& handler) {
    if (typeid(handler) != typeid(H)) {
        return ~OperationMask{0};
    }
    const auto unless = [](bool inherited, Operation operation) {
        return inherited ? 0 : mask_of(operation);
    };
    using enum Operation;
    // clang-format off
    return unless(requires { { &H::write } -> Inherited; }, write)
         | unless(requires { { &H::flush } -> Inherited; }, flush)
         | unless(requires { { &H::close } -> Inherited; }, close)
         | unless(requires { { &H::channel_active } -> Inherited; }, active)
         | unless(requires { { &H::channel_inactive } -> Inherited; }, inactive)
         | unless(requires { { &H::channel_unregistered } -> Inherited; }, unregistered)
         | unless(requires { { &H::channel_read } -> Inherited; }, read)
         | unless(requires { { &H::channel_read_complete } -> Inherited; }, read_complete)
         | unless(requires { { &H::channel_writability_changed } -> Inherited; },
                  writability_changed)
         | unless(requires { { &H::user_event_triggered } -> Inherited; }, user_event)
         | unless(requires { { &H::exception_caught } -> Inherited; }, exception);
    // clang-format on
}

}  // namespace highwater
