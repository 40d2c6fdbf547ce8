// A message in several pieces, such as a header and a body. It makes one entry (step 5), and one
// slice for each piece when it is gathered (step 7).

#pragma once

#include <cstddef>
#include <vector>

#include "highwater/buffer/byte_buf.hpp"

namespace highwater {

/// Netty: CompositeByteBuf. Several buffers that read as one, with no copying. It is direct if it
/// has components and all of them are. Each write to it becomes a further component.
class CompositeByteBuf : public ByteBuf {
public:
    CompositeByteBuf() : ByteBuf(AsComposite{}) {}

    /// Appends the bytes that are readable in `component` now.
    CompositeByteBuf& add_component(Ref<ByteBuf> component);

    /// Internal: how many components lie between `index` and the last byte, empty ones included.
    [[nodiscard]] std::size_t components_from(ByteCount index) const;

private:
    struct Component {
        Ref<ByteBuf> buffer;
        ByteCount shift = 0;  // From an index of the composite to an index of the buffer.
        ByteCount end = 0;    // In the composite.
    };

    [[nodiscard]] std::vector<Component>::const_iterator component_at(ByteCount index) const;
    [[nodiscard]] std::span<std::byte> run_at(ByteCount index) const override;
    void grow_and_write(Slice bytes) override;

    std::vector<Component> components_;
};

}  // namespace highwater
