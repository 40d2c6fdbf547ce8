#pragma once

#include <cstdint>
#include <functional>
#include <source_location>

#include "highwater/trace/emit.hpp"

// The places where a simulated scheduler may switch threads: just before each operation on state
// that threads share. They sit behind the same test as the trace points.
namespace highwater::trace {

enum class SharedOperation : std::uint8_t {
    read_writability,
    read_state,
    read_count,
    update_count,
    update_flag,
    enqueue,
    wake_up,
    close,
};

class SwitchHook {
public:
    /// Returns when it is this thread's turn to do the operation.
    virtual void before(SharedOperation operation, Id channel, std::source_location where) = 0;
    /// Blocks this thread until a promise is done.
    virtual void await(const std::function<bool()>& is_done, bool has_timeout) = 0;

protected:
    virtual ~SwitchHook() = default;
};

/// The hook of this thread's innermost ThreadScope; null unless a scheduler runs the thread.
/// REQUIRES: enabled().
[[nodiscard]] SwitchHook*& switch_hook() noexcept;

namespace internal {
[[gnu::noinline]] void switch_point(SharedOperation operation, Id channel,
                                    std::source_location where);
}  // namespace internal

[[gnu::always_inline]] inline void switch_point(
    SharedOperation operation, Id channel = 0,
    std::source_location where = std::source_location::current()) {
    if (enabled()) {
        internal::switch_point(operation, channel, where);
    }
}

}  // namespace highwater::trace
