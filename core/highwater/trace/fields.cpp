#include "highwater/trace/fields.hpp"

namespace highwater::trace {

std::optional<SystemCall> system_call_of(const Event& event) {
    if (const auto call = as<EventKind::socket_sent>(event)) {
        return SystemCall{false, call->slices, call->offered, call->taken};
    }
    if (const auto call = as<EventKind::socket_sent_file>(event)) {
        return SystemCall{true, call->slices, call->offered, call->taken};
    }
    return std::nullopt;
}

std::optional<PoolName> pool_of(const Event& event) {
    if (const auto found = as<EventKind::pool_found>(event)) {
        return PoolName{found->pool, event.thread};
    }
    return visit(event, [](auto fields) -> std::optional<PoolName> {
        if constexpr (requires { fields.owner; }) {
            return PoolName{fields.pool, fields.owner};
        }
        return std::nullopt;
    });
}

std::optional<Operation> operation_of(const Event& event) {
    if (const auto entered = as<EventKind::handler_entered>(event)) {
        return entered->operation;
    }
    const auto skipped = as<EventKind::handler_skipped>(event);
    return skipped ? std::optional(skipped->operation) : std::nullopt;
}

NameId executor_of(const Event& event) {
    return visit(event, []<EventKind Kind>(Fields<Kind> fields) -> NameId {
        // These only say where a channel or a handler will run.
        if constexpr (!OneOf<Kind, EventKind::channel_opened, EventKind::channel_found,
                             EventKind::handler_added> &&
                      requires { fields.executor; }) {
            return fields.executor;
        }
        return 0;
    });
}

}  // namespace highwater::trace
