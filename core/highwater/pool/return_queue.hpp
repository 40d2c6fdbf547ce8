// The way home after the journey, from the loop's thread to the writer's pool.

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "highwater/pool/cache_line.hpp"

namespace highwater {

class Recyclable;

/// A bounded first-in, first-out queue without locks. Any thread may offer; only the owner polls.
/// Netty uses an MPSC queue from JCTools, which grows in chunks. This is one ring.
class ReturnQueue {
public:
    /// The capacity is rounded up to a power of two.
    explicit ReturnQueue(std::size_t capacity);

    /// False if the queue is full or closed.
    [[nodiscard, gnu::noinline]] bool offer(Recyclable& object);

    /// The oldest object, or null.
    [[nodiscard]] Recyclable* poll();

    /// From any thread, so it may be out of date at once.
    [[nodiscard]] std::size_t size() const;

    /// Refuses all later offers, and returns what earlier ones brought.
    [[nodiscard]] std::vector<Recyclable*> close();

private:
    [[nodiscard]] std::atomic<Recyclable*>& slot(std::uint64_t position) {
        return slots_[position & (slots_.size() - 1)];
    }

    std::vector<std::atomic<Recyclable*>> slots_;
    alignas(cache_line_bytes) std::atomic<std::uint64_t> offered_{0};
    std::atomic<std::uint64_t> known_limit_{0};  // Spares most offers a look at `polled_`.
    alignas(cache_line_bytes) std::atomic<std::uint64_t> polled_{0};
};

}  // namespace highwater
