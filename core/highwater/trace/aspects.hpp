#pragma once

#include <cstdint>
#include <initializer_list>

namespace highwater::trace {

/// Internal: something that a recorder may or may not have seen.
enum class Aspect : std::uint8_t {
    counter,  ///< The pending bytes.
    writability,
    marks,
    list,   ///< The outbound buffer's entries and pointers.
    tasks,  ///< The executors' queues, and whether they sleep.
    pipeline,
    holdings,        ///< What handlers hold.
    kernel,          ///< The send buffer's level.
    write_interest,  ///< OP_WRITE.
    reads,           ///< Auto-read and the receive buffer.
    waits,           ///< Locks, waits and signals.
    timers,
    pools,
};

/// Internal: a set of them.
class Aspects {
public:
    constexpr Aspects() = default;
    constexpr Aspects(std::initializer_list<Aspect> aspects) {
        for (const Aspect aspect : aspects) {
            add(aspect);
        }
    }

    [[nodiscard]] static constexpr Aspects all() { return Aspects().others(); }

    [[nodiscard]] constexpr bool has(Aspect aspect) const { return (bits_ & bit(aspect)) != 0; }
    constexpr void add(Aspect aspect) { bits_ |= bit(aspect); }

    [[nodiscard]] constexpr Aspects others() const {
        Aspects rest;
        rest.bits_ = ~bits_ & (2 * bit(Aspect::pools) - 1);
        return rest;
    }

    bool operator==(const Aspects&) const = default;

private:
    static constexpr std::uint32_t bit(Aspect aspect) { return 1U << static_cast<int>(aspect); }

    std::uint32_t bits_ = 0;
};

}  // namespace highwater::trace
