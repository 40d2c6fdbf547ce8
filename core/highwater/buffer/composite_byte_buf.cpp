// Joining buffers: before the journey, on the writer's thread.

#include "highwater/buffer/composite_byte_buf.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace highwater {

// Netty: CompositeByteBuf.addComponent. The writer index always moves. In Java that takes a flag,
// and without it the composite is written as empty.
CompositeByteBuf& CompositeByteBuf::add_component(Ref<ByteBuf> component) {
    if (!component || component.get() == this) {
        throw std::invalid_argument("a component must be another buffer");
    }
    expect_room_for(component->readable_bytes());
    direct_ = (direct_ || components_.empty()) && component->is_direct();
    const ByteCount shift = component->reader_index() - writer_index_;
    capacity_ = writer_index_ += component->readable_bytes();
    components_.push_back({std::move(component), shift, writer_index_});
    return *this;
}

std::size_t CompositeByteBuf::components_from(ByteCount index) const {
    return static_cast<std::size_t>(component_at(writer_index_ - 1) - component_at(index)) + 1;
}

std::vector<CompositeByteBuf::Component>::const_iterator CompositeByteBuf::component_at(
    ByteCount index) const {
    return std::ranges::upper_bound(components_, index, {}, &Component::end);
}

std::span<std::byte> CompositeByteBuf::run_at(ByteCount index) const {
    const Component& component = *component_at(index);
    const std::span<std::byte> run = component.buffer->run_at(index + component.shift);
    return run.first(std::min(run.size(), static_cast<std::size_t>(component.end - index)));
}

// Netty adds a component with room to spare. This one fits exactly.
void CompositeByteBuf::grow_and_write(Slice bytes) {
    auto component = make_ref<ByteBuf>(Memory::direct, std::ssize(bytes));
    component->write_bytes(bytes);
    add_component(std::move(component));
}

}  // namespace highwater
