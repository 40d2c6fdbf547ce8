#pragma once

#include <cstddef>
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
    sends,     ///< The system calls that write, and so the bytes sent.
    calls,     ///< Each write, flush and close, and its way through the pipeline.
    promises,  ///< How each ends, and who hears of a failure.
};

inline constexpr std::size_t aspect_count = static_cast<std::size_t>(Aspect::promises) + 1;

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
    [[nodiscard]] constexpr bool has_all(Aspects aspects) const {
        return (bits_ & aspects.bits_) == aspects.bits_;
    }
    constexpr void add(Aspect aspect) { bits_ |= bit(aspect); }
    constexpr void add(Aspects aspects) { bits_ |= aspects.bits_; }
    constexpr void remove(Aspect aspect) { bits_ &= ~bit(aspect); }

    [[nodiscard]] constexpr Aspects others() const {
        Aspects rest;
        rest.bits_ = ~bits_ & ((1U << aspect_count) - 1);
        return rest;
    }

    bool operator==(const Aspects&) const = default;

private:
    static constexpr std::uint32_t bit(Aspect aspect) { return 1U << static_cast<int>(aspect); }

    std::uint32_t bits_ = 0;
};

}  // namespace highwater::trace
