// How one buffer's bytes can be on several journeys at once.

#pragma once

#include "highwater/buffer/byte_buf.hpp"
#include "highwater/pool/object_pool.hpp"

namespace highwater {

/// Internal: a slice or a duplicate (Netty: PooledSlicedByteBuf and PooledDuplicatedByteBuf). It
/// has indexes and no memory. The smallest slice therefore keeps its whole buffer alive, while the
/// water marks count only the slice.
class ByteBufView final : public Recyclable, public ByteBuf {
public:
    /// It only reads `source`, so several threads may call it at once.
    /// REQUIRES: the range lies within the written bytes of `source`.
    [[nodiscard]] static Ref<ByteBuf> of(ByteBuf& source, ByteCount index, ByteCount length);

private:
    [[nodiscard]] std::span<std::byte> run_at(ByteCount index) const override;
    void grow_and_write(Slice bytes) override;
    void dispose() noexcept override;

    Ref<ByteBuf> whole_;   // Never a view itself.
    ByteCount start_ = 0;  // The index in `whole_` of this view's index 0.
};

}  // namespace highwater
