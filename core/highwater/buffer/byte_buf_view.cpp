// Slices and duplicates: made by a writer before the journey, or by the head in step 4.

#include "highwater/buffer/byte_buf_view.hpp"

#include <algorithm>
#include <stdexcept>

#include "highwater/pool/recycler.hpp"

namespace highwater {
namespace {

constinit Recycler<ByteBufView> view_recycler("ByteBufView", {.ratio = 1, .spares = 4096});

}  // namespace

Ref<ByteBuf> ByteBufView::of(ByteBuf& source, ByteCount index, ByteCount length) {
    ByteBufView* view = view_recycler.get(RecyclerPolicy::modern).detach();
    view->revive();
    view->set_trace_id(0);
    view->reset(source.is_direct() ? Memory::direct : Memory::heap, nullptr, length);
    view->writer_index_ = length;

    // A view of a view goes straight to the memory, or slicing in a loop would build a chain.
    const auto* outer = dynamic_cast<const ByteBufView*>(&source);
    view->whole_ = outer != nullptr ? outer->whole_ : Ref(source);
    view->start_ = outer != nullptr ? outer->start_ + index : index;
    return Ref<ByteBuf>::adopt(view);
}

// It asks each time, because a buffer that grows moves its memory.
std::span<std::byte> ByteBufView::run_at(ByteCount index) const {
    const std::span<std::byte> run = whole_->run_at(start_ + index);
    return run.first(std::min(run.size(), static_cast<std::size_t>(writer_index() - index)));
}

// Netty's slices refuse too. Its duplicates do not, and overwrite what their source adds next.
void ByteBufView::grow_and_write(Slice /*bytes*/) {
    throw std::out_of_range("a slice or a duplicate cannot grow");
}

void ByteBufView::dispose() noexcept {
    whole_.reset();
    ObjectPool::give_back(*this);
}

}  // namespace highwater
