// Where a buffer comes from before its journey, and returns to after it.

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "highwater/buffer/byte_buf.hpp"

namespace highwater {

/// The buffers of an allocator that are not yet released, and the bytes that were asked for them.
struct BufferMeter {
    std::atomic<std::int64_t> buffers{0};
    std::atomic<ByteCount> bytes{0};

    /// Internal: the direct share of `bytes`, and a check that may refuse more of it by throwing.
    std::atomic<ByteCount> direct_bytes{0};
    std::function<void(ByteCount wanted)> admit_direct{};
};

/// Netty: PooledByteBufAllocator. Each thread keeps released buffers by size, and a buffer that
/// is released elsewhere goes back to the thread that made it. Thread-safe.
class ByteBufAllocator {
public:
    static constexpr ByteCount default_capacity = 256;
    /// Larger buffers come from the heap and go back to it.
    static constexpr ByteCount largest_pooled = 65'536;

    ByteBufAllocator() = default;
    /// Counting costs time on every buffer, so it is for tests and demonstrations.
    explicit ByteBufAllocator(std::shared_ptr<BufferMeter> meter) : meter_(std::move(meter)) {}

    [[nodiscard]] Ref<ByteBuf> buffer(Memory memory, ByteCount capacity = default_capacity) const;

    [[nodiscard]] Ref<ByteBuf> direct_buffer(ByteCount capacity = default_capacity) const {
        return buffer(Memory::direct, capacity);
    }
    [[nodiscard]] Ref<ByteBuf> heap_buffer(ByteCount capacity = default_capacity) const {
        return buffer(Memory::heap, capacity);
    }

    /// Stands in for a message that has no bytes (Netty: Unpooled.EMPTY_BUFFER).
    [[nodiscard]] static Ref<ByteBuf> empty_buffer() { return make_ref<ByteBuf>(); }

private:
    std::shared_ptr<BufferMeter> meter_;
};

}  // namespace highwater
